import type { Accept } from './matcher.js';
import type { PhraseProgram } from './phrase-program.js';
import type { Words } from './words.js';

export interface IndexedPhrase {
  ruleId: string;
  program: PhraseProgram;
  accept: Accept | undefined;
}

/**
 * The phrases that start with one word. Running a phrase is slow next to reading a word, so two tables rule most of
 * them out: which can have the second word, and which have an anchor among the next few. A phrase is a bit in both.
 * Past 32 phrases they share bits, which only rules out fewer.
 */
export class PhrasesAt {
  private readonly phrases: IndexedPhrase[] = [];
  /** For each word id: the phrases that it can be the second word of, and those that it anchors. */
  private table: Int32Array | undefined;
  private reach = 0;

  constructor(
    private readonly first: number,
    private readonly lexiconSize: number,
  ) {}

  add(phrase: IndexedPhrase): void {
    this.phrases.push(phrase);
  }

  /** The phrases that may match from word `at`, which is this one, or undefined if none can. */
  candidates(words: Words, at: number): IndexedPhrase[] | undefined {
    this.table ??= this.tabulate();
    const { table } = this;
    let bits = at + 1 < words.ready ? (table[words.idOf(at + 1) * 2] as number) : -1;
    // Near the end of the words so far, an anchor may be still to come.
    if (bits !== 0 && at + this.reach <= words.ready) {
      let anchored = 0;
      for (let i = at; i < at + this.reach; i++) anchored |= table[words.idOf(i) * 2 + 1] as number;
      bits &= anchored;
    }
    return bits === 0 ? undefined : this.phrases.filter((_, i) => bits & (1 << i));
  }

  private tabulate(): Int32Array {
    const table = new Int32Array(this.lexiconSize * 2);
    const everyWord = Array.from({ length: this.lexiconSize }, (_, id) => id);
    for (const [i, { program }] of this.phrases.entries()) {
      const { ids, within } = program.anchor();
      this.reach = Math.max(this.reach, within);
      for (const id of program.secondWords(this.first) ?? everyWord)
        table[id * 2] = (table[id * 2] as number) | (1 << i);
      for (const id of ids ?? everyWord) table[id * 2 + 1] = (table[id * 2 + 1] as number) | (1 << i);
    }
    return table;
  }
}
