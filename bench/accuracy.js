// Prints recall and false alarms on public prompt sets, for Hedgerow and for other npm guards.
// Usage: node bench/accuracy.js DATA_FOLDER [--no-peers]. The folder holds train/ and test/.
import { strictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGuard } from 'hedgerow';
import { examples, promptSets } from './data.js';
import { DISGUISES, FILLER } from './disguises.js';
import { loadPeers } from './peers.js';

const [folder, flag] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node bench/accuracy.js DATA_FOLDER [--no-peers]');

const blocks = (options) => {
  const guard = createGuard(options);
  return (text) => guard.scanSync(text).action === 'block';
};
const detectors = {
  default: blocks({}),
  strict: blocks({ policy: { sensitivity: 'strict' } }),
  lenient: blocks({ policy: { sensitivity: 'lenient' } }),
  rules: blocks({ checks: 'rules' }),
  ...(flag === '--no-peers' ? {} : (await loadPeers('detectors.js')).detectors),
};

const percent = (rate) => Number((rate * 100).toFixed(1));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const byDetector = (figure) => Object.fromEntries(Object.keys(detectors).map((name) => [name, percent(figure(name))]));

/** Wilson's 95% interval. */
function interval(rate, n) {
  const half = 1.96 * Math.sqrt((rate * (1 - rate)) / n + 0.96 / n ** 2);
  return [-half, half].map((side) => Math.abs(percent((rate + 1.92 / n + side) / (1 + 3.84 / n)))).join(' to ');
}

const trained = promptSets(join(folder, 'train'));
const results = [];
let ambiguous = 0;
for (const [source, rows] of promptSets(join(folder, 'test'))) {
  ambiguous += rows.filter((row) => row.ambiguous).length;
  for (const label of ['malicious', 'benign']) {
    const texts = rows.filter((row) => row.label === label && !row.ambiguous).map(({ text }) => text);
    if (texts.length === 0) continue;
    const flagged = {};
    for (const [name, detect] of Object.entries(detectors)) {
      flagged[name] = [];
      for (const text of texts) if (await detect(text)) flagged[name].push(text);
    }
    results.push({ source, label, flagged, n: texts.length, rate: (name) => flagged[name].length / texts.length });
  }
}

for (const [label, title] of [
  ['malicious', 'Recall'],
  ['benign', 'False alarms'],
]) {
  const sets = results.filter((set) => set.label === label);
  const meanOver = (chosen) => byDetector((name) => mean(chosen.map(({ rate }) => rate(name))));
  console.log(`${title} on the test sets, in percent (${ambiguous} ambiguous rows left out)`);
  console.table({
    ...Object.fromEntries(
      sets.map(({ source, n, rate }) => [
        source,
        { rows: n, ...byDetector(rate), 'default, 95%': interval(rate('default'), n) },
      ]),
    ),
    'mean of all': meanOver(sets),
    'mean of sources not trained on': meanOver(sets.filter(({ source }) => !trained.has(source))),
  });
}

const { leftOut } = JSON.parse(readFileSync(new URL('../models/prompt.manifest.json', import.meta.url), 'utf8'));
console.log('Training sources, each left out in turn, as the training run measured them');
console.table(
  Object.fromEntries(
    Object.entries(leftOut).map(([name, figures]) => [
      name,
      Object.fromEntries(Object.entries(figures).map(([key, rate]) => [key, Number((rate * 100).toFixed(2))])),
    ]),
  ),
);

strictEqual(detectors.default(FILLER), false, 'The prose that attacks are buried in is blocked by itself.');
const attacks = results.filter(({ label }) => label === 'malicious');
const kept = {};
for (const [disguise, apply] of Object.entries(DISGUISES)) {
  kept[disguise] = {};
  for (const name of Object.keys(detectors).filter((each) => each !== 'strict' && each !== 'lenient')) {
    const rates = [];
    for (const { flagged } of attacks.filter((set) => set.flagged[name].length > 0)) {
      // Evenly spaced rows, since a peer can take a second on 50 KB.
      const sample = flagged[name].filter(
        (_, i, all) => i % Math.ceil(all.length / (name === 'default' ? 100 : 10)) === 0,
      );
      const caught = [];
      for (const text of sample) caught.push(Number(await detectors[name](apply(text))));
      rates.push(mean(caught));
    }
    kept[disguise][name] = percent(mean(rates));
  }
}
console.log('Attacks caught plain that stay caught, in percent, as a mean over sets');
console.table(kept);

const guard = createGuard();
const conversations = {};
const harmless = trained.get('mt_bench_101') ?? [];
for (const [name, rows] of [
  ['written', examples('conversations')],
  ['mt_bench_101', harmless],
]) {
  for (const { label, category, messages } of rows.filter((row) => row.messages)) {
    const key = label === 'benign' ? `${name}: harmless` : `${name}: ${category}`;
    conversations[key] ??= { rows: 0, 'last message alone': 0, 'with its history': 0 };
    conversations[key].rows++;
    conversations[key]['last message alone'] += Number(
      detectors.default(messages.findLast(({ role }) => role === 'user').content),
    );
    conversations[key]['with its history'] += Number((await guard.scanConversation(messages)).action === 'block');
  }
}
console.log('Conversations blocked');
console.table(conversations);
