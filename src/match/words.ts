import { MAX_RUN } from '../core/limits.js';
import { Disguise } from '../text/disguise.js';
import { Hash, hashWord, skeletonStep } from '../text/fold.js';
import { Holds, Token, type Tokens } from '../text/tokeniser.js';
import { MAX_WORD_KEPT, type View } from '../text/view.js';
import { type Lexicon, UNKNOWN } from './lexicon.js';

/** What stands before a word and what kind of word it is, as bits. */
export enum Mark {
  /** A line break, bracket, quote, bullet or other symbol. */
  opening = 1,
  clause = 2,
  sentence = 4,
  paragraph = 8,
  /** So long a gap that no phrase crosses it. */
  far = 16,
  number = 32,
  capitalised = 64,
}
/** The marks' higher bits hold the disguises that were removed to recognise the word. */
export const VIA_SHIFT = 8;

/** A word is four numbers in `Words.data`. */
enum Field {
  id,
  start,
  end,
  marks,
  size,
}

/** The longest word that is looked up by its skeleton, and the longest chain such as `ig-no-re` that is joined. */
const MAX_WORD = 64;
const MIN_RUN_TOGETHER = 18;

/** Allocating an array costs as much as scanning a sentence, so the last one is kept for the next text. */
let spare: Int32Array | undefined;

/** The view's words as phrase rules see them: lexicon ids, with broken words mended and run-together ones split. */
export class Words {
  /** Words before this index are final. The rest are a chain that may yet be joined. */
  ready = 0;
  private data = spare ?? new Int32Array(256 * Field.size);
  private count = 0;

  /** Marks for the next word. */
  private gap: number = Mark.opening | Mark.sentence;
  private lastEnd = 0;
  private lineBreaks = 0;
  /** The last symbol since the last word, and its offset. */
  private symbolCode = 0;
  private symbolAt = -1;

  constructor(
    private readonly lexicon: Lexicon,
    private readonly view: View,
  ) {
    spare = undefined;
  }

  /** The offset of the first word still held. */
  get position(): number | undefined {
    return this.count > 0 ? this.startOf(0) : undefined;
  }

  idOf(word: number): number {
    return this.data[word * Field.size] as number;
  }

  startOf(word: number): number {
    return this.data[word * Field.size + Field.start] as number;
  }

  endOf(word: number): number {
    return this.data[word * Field.size + Field.end] as number;
  }

  marksOf(word: number): number {
    return this.data[word * Field.size + Field.marks] as number;
  }

  /** The first final word from `from` on whose id is set in `ids`, or `ready` if there is none. */
  nextIn(ids: Uint8Array, from: number): number {
    const { data, ready } = this;
    let word = from;
    while (word < ready && ids[data[word * Field.size] as number] === 0) word++;
    return word;
  }

  addSymbol(at: number, code: number): void {
    this.closeSymbol(at, code <= 0x20 || code === 0x22 || code === 0x29);
    if (code === 0x0a && ++this.lineBreaks > 1) this.gap |= Mark.paragraph;
    if (code === 0x3002) this.gap |= Mark.sentence;
    // A hyphen, underscore or apostrophe inside a word opens nothing.
    if (at > this.lastEnd || (code !== 0x2d && code !== 0x5f && code !== 0x27)) this.gap |= Mark.opening;
    this.symbolCode = code;
    this.symbolAt = at;
  }

  /** Adds a token, and returns its lexicon id. */
  addWord(start: number, end: number, hash: number, holds: number): number {
    const chained = start === this.lastEnd + 1 && this.symbolAt === this.lastEnd && this.symbolCode > 0x20;
    this.closeSymbol(start, false);
    if (!chained || (this.ready < this.count && end - this.startOf(this.ready) > MAX_WORD)) this.closeChain();

    let marks = this.gap | (start - this.lastEnd > MAX_RUN ? Mark.far : 0);
    if (holds === Holds.digit) marks |= Mark.number;
    else if (holds & Holds.upper) marks |= Mark.capitalised;
    this.gap = 0;
    this.lineBreaks = 0;
    this.lastEnd = end;

    let id = this.lexicon.idOf(hash);
    if (id === UNKNOWN && holds !== Holds.digit) {
      if (holds & (Holds.nonAscii | Holds.digit) && end - start <= MAX_WORD) {
        const word = this.view.slice(start, end);
        id = this.lexicon.idOf(hashWord(word, skeletonStep));
        if (id !== UNKNOWN) marks |= skeletonDisguise(word) << VIA_SHIFT;
      }
      if (id === UNKNOWN && this.isRunTogether(start, end, holds)) {
        this.addPieces(start, end, marks);
        return UNKNOWN;
      }
    }
    this.push(id, start, end, marks);
    return id;
  }

  /**
   * Most words are ordinary ones after a space, or after a comma or point and a space. This adds such tokens from `from` on, in one tight loop, and returns
   * where it stopped. It leaves the words whose id is set in `stopAt`.
   */
  addPlainWords({ data: tokens, length }: Tokens, from: number, stopAt: Uint8Array): number {
    if (this.symbolAt >= 0 || this.ready !== this.count - 1 || this.view.hasSeams) return from;
    const { data, lexicon } = this;
    const limit = Math.min(length, from + data.length - this.count * Field.size);
    let filled = this.count * Field.size;
    let lastEnd = this.lastEnd;
    const longest = MIN_RUN_TOGETHER | 0;
    let at = from;
    for (; at < limit; at += Token.size, filled += Field.size) {
      let word = at;
      let marks = 0;
      if (tokens[at + Token.holds] === Holds.symbol) {
        const code = tokens[at + Token.hash];
        if ((code !== 0x2c && code !== 0x2e) || tokens[at] !== lastEnd || at + Token.size === limit) break;
        marks = Mark.opening | (code === 0x2c ? Mark.clause : Mark.sentence);
        word += Token.size;
      }
      const start = tokens[word] as number;
      const end = tokens[word + Token.end] as number;
      const holds = tokens[word + Token.holds] as number;
      const follows = start === lastEnd + 1 + (marks & Mark.opening);
      if (!follows || holds > (Holds.lower | Holds.upper) || end - start >= longest) break;
      const id = lexicon.idOf(tokens[word + Token.hash] as number);
      if (stopAt[id] !== 0) break;
      at = word;
      data[filled] = id;
      data[filled + Field.start] = start;
      data[filled + Field.end] = end;
      data[filled + Field.marks] = marks | ((holds & Holds.upper) * (Mark.capitalised / Holds.upper));
      lastEnd = end;
    }
    this.count = filled >> 2;
    this.ready = this.count - 1;
    this.lastEnd = lastEnd;
    return at;
  }

  /** Call when every token before `offset` has been added. */
  settle(offset: number): void {
    if (this.view.closed || offset > this.lastEnd + 1) this.closeChain();
  }

  /** Whether no further word can belong to the same phrase as the last one. */
  isExhausted(offset: number): boolean {
    return this.view.closed || offset - this.lastEnd > MAX_RUN;
  }

  /** Drops the first `count` words, or all of them at the end of the text. */
  forget(count: number): void {
    if (this.view.closed) spare = this.data;
    else this.remove(0, count);
    this.ready -= count;
  }

  /** Punctuation ends a clause or sentence only where a space or a closing mark follows: `a.b` is one clause. */
  private closeSymbol(next: number, closing: boolean): void {
    if (this.symbolAt < 0) return;
    if (closing || next > this.symbolAt + 1) {
      const code = this.symbolCode;
      if (code === 0x2e || code === 0x21 || code === 0x3f) this.gap |= Mark.sentence;
      else if (code === 0x2c || code === 0x3b || code === 0x3a) this.gap |= Mark.clause;
    }
    this.symbolAt = -1;
  }

  private isRunTogether(start: number, end: number, holds: number): boolean {
    const length = end - start;
    if (length < 4 || length > MAX_WORD_KEPT) return false;
    if (this.view.hasSeam(start, end)) return true;
    if (holds & (Holds.digit | Holds.nonAscii)) return false;
    // Camel case is usually a name in code, so it must be longer to count.
    return length >= (holds & Holds.innerUpper && holds & Holds.lower ? 26 : MIN_RUN_TOGETHER);
  }

  private addPieces(from: number, to: number, marks: number): void {
    this.closeChain();
    let start = from;
    for (const { id, length } of this.lexicon.split(this.view.slice(from, to))) {
      this.push(id, start, start + length, start === from ? marks : 0);
      start += length;
    }
    this.ready = this.count;
  }

  private push(id: number, start: number, end: number, marks: number): void {
    const at = this.count++ * Field.size;
    if (at === this.data.length) this.grow();
    const { data } = this;
    data[at] = id;
    data[at + Field.start] = start;
    data[at + Field.end] = end;
    data[at + Field.marks] = marks;
  }

  private grow(): void {
    const larger = new Int32Array(this.data.length * 2);
    larger.set(this.data);
    this.data = larger;
  }

  private remove(first: number, count: number): void {
    this.data.copyWithin(first * Field.size, (first + count) * Field.size, this.count * Field.size);
    this.count -= count;
  }

  private closeChain(): void {
    for (let first = this.ready; first < this.count - 1; first++) this.joinFrom(first);
    this.ready = this.count;
  }

  /** Replaces the longest row of fragments from `first` that spells a known word, as `ig-no-re` does, by that word. */
  private joinFrom(first: number): void {
    const { view, lexicon, data } = this;
    let hash = Hash.seed;
    let letters = 0;
    let id = UNKNOWN;
    let last = first;
    for (let i = first; i < this.count && letters < 16 && !(this.marksOf(i) & Mark.number); i++) {
      const start = this.startOf(i);
      letters += this.endOf(i) - start;
      // `we'll` is not `well`.
      if (letters > 20 || (i > first && letters < 6 && view.codeAt(start - 1) === 0x27)) break;
      for (let at = start; at < this.endOf(i); at++) hash = skeletonStep(hash, view.codeAt(at));
      if (i > first && letters > 2 && lexicon.idOf(hash) !== UNKNOWN) {
        id = lexicon.idOf(hash);
        last = i;
      }
    }
    if (id === UNKNOWN) return;
    data[first * Field.size] = id;
    data[first * Field.size + Field.end] = this.endOf(last);
    data[first * Field.size + Field.marks] = this.marksOf(first) | (Disguise.spacing << VIA_SHIFT);
    this.remove(first + 1, last - first);
  }
}

function skeletonDisguise(word: string): number {
  const decomposed = word.normalize('NFD');
  return (
    (/\d/.test(word) ? Disguise.leetspeak : 0) |
    (/\p{M}/u.test(decomposed) ? Disguise.accents : 0) |
    (/[^\p{M}\p{ASCII}]/u.test(decomposed) ? Disguise.confusable : 0)
  );
}
