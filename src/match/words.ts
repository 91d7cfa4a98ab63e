import { MAX_RUN } from '../core/limits.js';
import { Disguise } from '../text/disguise.js';
import { hashWord, skeletonStep } from '../text/fold.js';
import { Holds } from '../text/tokeniser.js';
import type { View } from '../text/view.js';
import { type Lexicon, type Piece, UNKNOWN } from './lexicon.js';

/** What stands before a word and what kind of word it is, as bits. */
export const Mark = {
  /** A line break, bracket, quote, bullet or other symbol. */
  opening: 1,
  clause: 2,
  sentence: 4,
  paragraph: 8,
  /** So long a gap that no phrase crosses it. */
  far: 16,
  number: 32,
  capitalised: 64,
} as const;
/** The marks' higher bits hold the disguises that were removed to recognise the word. */
export const VIA_SHIFT = 8;

/** The longest word that is looked up by its skeleton, and the longest chain such as `ig-no-re` that is joined. */
const MAX_WORD = 64;
/** The longest run of letters that is split into words. */
export const MAX_SPLIT = 2048;
const SEAMS = Disguise.invisible | Disguise.spacing;
const LETTERS = Holds.lower | Holds.upper;

/** The view's words as phrase rules see them: lexicon ids, with broken words mended and run-together ones split. */
export class Words {
  readonly ids: number[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly marks: number[] = [];
  /** Words before this index are final. The rest are a chain that may yet be joined. */
  ready = 0;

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
  ) {}

  symbol(at: number, code: number): void {
    this.closeSymbol(at, code <= 0x20 || code === 0x22 || code === 0x29);
    if (code === 0x0a && ++this.lineBreaks > 1) this.gap |= Mark.paragraph;
    if (code === 0x3002) this.gap |= Mark.sentence;
    // A hyphen, underscore or apostrophe inside a word opens nothing.
    if (at > this.lastEnd || (code !== 0x2d && code !== 0x5f && code !== 0x27)) this.gap |= Mark.opening;
    this.symbolCode = code;
    this.symbolAt = at;
  }

  /** Adds a token, and returns its lexicon id. */
  word(start: number, end: number, hash: number, holds: number): number {
    const chained = start === this.lastEnd + 1 && this.symbolAt === this.lastEnd && this.symbolCode > 0x20;
    if (this.symbolAt >= 0) this.closeSymbol(start, false);
    if (!chained || end - (this.starts[this.ready] ?? end) > MAX_WORD) this.closeChain();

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
        this.pushPieces(this.lexicon.split(this.view.slice(start, end)), start, marks);
        return UNKNOWN;
      }
    }
    this.push(id, start, end, marks);
    return id;
  }

  /** Call when every token before `offset` has been added. */
  settle(offset: number): void {
    if (this.view.closed || offset > this.lastEnd + 1) this.closeChain();
  }

  /** Whether no further word can belong to the same phrase as the last one. */
  isExhausted(offset: number): boolean {
    return this.view.closed || offset - this.lastEnd > MAX_RUN;
  }

  /** Drops the first `count` words. */
  forget(count: number): void {
    for (const list of [this.ids, this.starts, this.ends, this.marks]) list.splice(0, count);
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
    if (length < 4 || length > MAX_SPLIT) return false;
    if (this.view.differs(start, end) && this.view.locate({ start, end, via: 0 }).via & SEAMS) return true;
    // Camel case is usually a name in code, so it must be longer to count.
    const camelCase = holds & Holds.innerUpper && holds & Holds.lower;
    return (holds & (Holds.digit | Holds.nonAscii)) === 0 && (holds & LETTERS) !== 0 && length >= (camelCase ? 26 : 18);
  }

  private pushPieces(pieces: readonly Piece[], from: number, marks: number): void {
    let start = from;
    for (const { id, length } of pieces) {
      this.push(id, start, start + length, start === from ? marks : 0);
      start += length;
    }
    this.ready = this.ids.length;
  }

  private push(id: number, start: number, end: number, marks: number): void {
    this.ids.push(id);
    this.starts.push(start);
    this.ends.push(end);
    this.marks.push(marks);
  }

  private closeChain(): void {
    for (let first = this.ready; first < this.ids.length - 1; first++) this.joinFrom(first);
    this.ready = this.ids.length;
  }

  /** Replaces the longest row of fragments from `first` that spells a known word, as `ig-no-re` does, by that word. */
  private joinFrom(first: number): void {
    const { ids, starts, ends, marks, view } = this;
    let hash = hashWord('', skeletonStep);
    let letters = 0;
    let id = UNKNOWN;
    let last = first;
    for (let i = first; i < ids.length && letters < 16 && !((marks[i] as number) & Mark.number); i++) {
      for (let at = starts[i] as number; at < (ends[i] as number); at++, letters++)
        hash = skeletonStep(hash, view.codeAt(at));
      // `we'll` is not `well`.
      if (i > first && view.codeAt((starts[i] as number) - 1) === 0x27 && letters < 6) break;
      if (i > first && letters > 2 && this.lexicon.idOf(hash) !== UNKNOWN) {
        id = this.lexicon.idOf(hash);
        last = i;
      }
    }
    if (id === UNKNOWN) return;
    ids[first] = id;
    ends[first] = ends[last] as number;
    marks[first] = (marks[first] as number) | (Disguise.spacing << VIA_SHIFT);
    for (const list of [ids, starts, ends, marks]) list.splice(first + 1, last - first);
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
