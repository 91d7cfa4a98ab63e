// Training's door to the product's own code, so that features and scores have one implementation.
// Usage: node product.cjs COMMAND TEXTS.json OUT [MODEL.json], from the project's root
import { readFileSync, writeFileSync } from 'node:fs';
import { Classifier } from '../src/classifier/classifier.ts';
import { Dictionary } from '../src/classifier/dictionary.ts';
import { Model } from '../src/classifier/model.ts';
import { Features, pairKey, SentenceReader, skeleton, stemKey } from '../src/classifier/sentences.ts';
import { createGuard } from '../src/index.ts';
import { Holds, Token } from '../src/text/tokeniser.ts';
import { View } from '../src/text/view.ts';

const [command, input, output, modelPath] = process.argv.slice(2);
const texts = JSON.parse(readFileSync(input, 'utf8'));

const dictionary = () => new Dictionary(JSON.parse(readFileSync('models/dictionary.json', 'utf8')), Features.stem);

function viewOf(text) {
  const view = new View();
  return [view.read(text, true), view];
}

const COMMANDS = {
  /** Each text is a word, a space and its English counterpart. A word without one stays out of the dictionary. */
  dictionary() {
    const english = new Set();
    const entries = [];
    for (const [word, counterpart] of texts.map((text) => text.split(' '))) {
      const [{ data, length }, view] = viewOf(word);
      const isPair = length === 2 * Token.size && data[Token.holds] === 0 && data[Token.size + Token.holds] === 0;
      if (isPair && counterpart) entries.push([pairKey(data[Token.hash], data[Token.size + Token.hash]), counterpart]);
      if (length !== Token.size || data[Token.holds] === Holds.symbol) continue;
      if (!counterpart) english.add(data[Token.hash]);
      else entries.push([data[Token.hash], counterpart]);
      if (counterpart && word.length > Features.stem)
        entries.push([stemKey(skeleton(view, 0, Features.stem)), counterpart]);
    }
    return JSON.stringify(Dictionary.pack(entries.filter(([key]) => !english.has(key))));
  },
  /** How many buckets each text has, and then the buckets of each. */
  features() {
    const shared = [dictionary(), new Int32Array(Features.maxTokens * Features.perToken)];
    const rows = texts.map((text) => {
      const present = new Set();
      const add = (_start, _end, buckets, count) => {
        for (let i = 0; i < count; i++) present.add(buckets[i]);
      };
      new SentenceReader(...shared, add).read(...viewOf(text));
      return Int32Array.from(present).sort();
    });
    return Buffer.concat(
      [Int32Array.from(rows, ({ length }) => length), ...rows].map(({ buffer }) => Buffer.from(buffer)),
    );
  },
  scores() {
    const model = new Model(JSON.parse(readFileSync(modelPath, 'utf8')), dictionary());
    const scoreOf = (text) => {
      const classifier = new Classifier(model, Number.POSITIVE_INFINITY, true);
      classifier.read(...viewOf(text));
      classifier.end();
      return Math.max(classifier.best, -99);
    };
    return JSON.stringify(texts.map(scoreOf));
  },
  rules() {
    const guard = createGuard({ checks: 'rules' });
    return JSON.stringify(texts.map((text) => guard.scanSync(text).action === 'block'));
  },
  normalised: () => JSON.stringify(texts.map((text) => viewOf(text)[1].text)),
};

writeFileSync(output, COMMANDS[command]());
