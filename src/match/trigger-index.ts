import { Lexicon } from './lexicon.js';
import type { Matcher, Shape } from './matcher.js';
import { compilePhrase } from './phrase-program.js';
import { type IndexedPhrase, PhrasesAt } from './phrases-at.js';

export interface IndexedShape {
  ruleId: string;
  shape: Shape;
}

/** For one set of rules: what to try at each token. */
export interface TriggerIndex {
  lexicon: Lexicon;
  /** By lexicon id. */
  phrases: (PhrasesAt | undefined)[];
  words: (IndexedShape[] | undefined)[];
  /** 1 where `phrases` has an entry, and where `words` has. */
  startsPhrase: Uint8Array;
  isTrigger: Uint8Array;
  /** By ASCII code. */
  symbols: (IndexedShape[] | undefined)[];
  /** By a word's first three characters. */
  prefixes: Map<string, IndexedShape[]>;
  numbers: IndexedShape[];
  codes: IndexedShape[];
}

/** Compiles a catalogue of rules once, and indexes any choice of them. */
export class RuleCompiler {
  private readonly lexicon = new Lexicon();
  private readonly phrases: IndexedPhrase[] = [];
  private readonly shapes: IndexedShape[] = [];
  private readonly synonymIds = new Map<IndexedShape, number>();

  /** Every rule adds its words now, so that how a text is read does not depend on which rules are on. */
  constructor(rules: readonly { id: string; match: readonly Matcher[] }[]) {
    for (const { id: ruleId, match } of rules) {
      for (const matcher of match) {
        if ('phrase' in matcher) {
          this.phrases.push({ ruleId, program: compilePhrase(matcher.phrase, this.lexicon), accept: matcher.accept });
        } else {
          this.shapes.push({ ruleId, shape: matcher });
          for (const trigger of matcher.triggers) if (isWord(trigger)) this.lexicon.add(trigger);
        }
      }
    }
    for (const entry of this.shapes) {
      if (entry.shape.synonyms) this.synonymIds.set(entry, this.lexicon.addSynonyms(entry.shape.synonyms));
    }
  }

  index(ruleIds: ReadonlySet<string>): TriggerIndex {
    const { lexicon } = this;
    const slots = <T>(length: number): (T | undefined)[] => new Array(length).fill(undefined);
    const index: TriggerIndex = {
      lexicon,
      phrases: slots(lexicon.size),
      words: slots(lexicon.size),
      startsPhrase: new Uint8Array(lexicon.size),
      isTrigger: new Uint8Array(lexicon.size),
      symbols: slots(128),
      prefixes: new Map(),
      numbers: [],
      codes: [],
    };
    for (const entry of this.phrases) {
      if (!ruleIds.has(entry.ruleId)) continue;
      for (const id of entry.program.firstWords) {
        index.phrases[id] ??= new PhrasesAt(id, lexicon.size);
        index.phrases[id].add(entry);
        index.startsPhrase[id] = 1;
      }
    }
    for (const entry of this.shapes) {
      if (!ruleIds.has(entry.ruleId)) continue;
      const synonymId = this.synonymIds.get(entry);
      if (synonymId) addTo(index.words, synonymId, entry);
      for (const trigger of entry.shape.triggers) {
        if (trigger === '<number>') index.numbers.push(entry);
        else if (trigger === '<code>') index.codes.push(entry);
        else if (isWord(trigger)) addTo(index.words, lexicon.add(trigger)[0] as number, entry);
        else if (trigger.length === 1) addTo(index.symbols, trigger.charCodeAt(0), entry);
        else index.prefixes.set(trigger.slice(0, 3), [...(index.prefixes.get(trigger.slice(0, 3)) ?? []), entry]);
      }
    }
    index.isTrigger.set(index.words.map((shapes) => Number(shapes !== undefined)));
    return index;
  }
}

const isWord = (trigger: string): boolean => /^[\p{L}\d]+$/u.test(trigger);

function addTo<T>(lists: (T[] | undefined)[], key: number, entry: T): void {
  if (!lists[key]?.includes(entry)) lists[key] = [...(lists[key] ?? []), entry];
}
