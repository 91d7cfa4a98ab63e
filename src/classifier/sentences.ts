import { Hash, hashStep, skeletonStep } from '../text/fold.js';
import { Holds, Token, type Tokens } from '../text/tokeniser.js';
import type { View } from '../text/view.js';
import type { Dictionary } from './dictionary.js';

/** Changing any of this file's features means training again: the weights are indexed by them. */
export enum Features {
  bits = 19,
  /** A longer sentence is cut, so that text without punctuation still has parts. */
  maxTokens = 48,
  perToken = 8,
  /** A word's first letters stand for it in pairs, so that its inflections share their weights. */
  stem = 5,
  /** Longer words are ids and encoded data, and all alike. */
  maxWord = 32,
  /** After a word of another language, this many more are looked up by their stems too. */
  foreignFor = 4,
}

enum Kind {
  word,
  stem,
  pair,
  skipPair,
}

/** What stands for the start of a sentence, any number and any overlong word. */
enum Class {
  start = 1,
  number,
  long,
}

/** Takes a sentence, as a span of the view, and the first `count` of `buckets`. */
export type OnSentence = (start: number, end: number, buckets: Int32Array, count: number) => void;

function bucket(first: number, second: number, kind: Kind): number {
  return Math.imul(Math.imul(first + kind, 0x9e3779b1) ^ second, 0x85ebca6b) >>> (32 - Features.bits);
}

/** The dictionary's keys, beside a word's own hash. */
export const stemKey = (stem: number): number => stem ^ 0x15555555;
export const pairKey = (first: number, second: number): number => hashStep(Math.imul(first, 31), second);

/**
 * Cuts tokens into sentences, and hashes each sentence's features: words and symbols, stems, and pairs of them side by
 * side and one apart. Words are read by their skeletons, so accents and look-alikes change nothing. A word of another
 * language also gets the features of its English counterpart.
 */
export class SentenceReader {
  private count = 0;
  private tokens = 0;
  private start = 0;
  private end = 0;
  private previous: number = Class.start;
  private beforePrevious: number = Class.start;
  /** The same two, in English. */
  private english: number = Class.start;
  private beforeEnglish: number = Class.start;
  /** How many more words are taken to be in another language. */
  private foreign = 0;
  /** A point has been read, and the sentence ends at the next space. */
  private closing = false;

  constructor(
    private readonly dictionary: Dictionary,
    private readonly buckets: Int32Array,
    private readonly onSentence: OnSentence,
  ) {}

  read({ data, length }: Tokens, view: View): void {
    const { buckets } = this;
    for (let at = 0; at < length; at += Token.size) {
      const start = data[at] as number;
      const end = data[at + Token.end] as number;
      const holds = data[at + Token.holds] as number;
      let hash = data[at + Token.hash] as number;
      if (holds === Holds.symbol && hash <= 0x20) {
        const isBlankLine = hash === 0x0a && start > this.end && view.slice(start - 2, start).includes('\n');
        if (this.closing || isBlankLine) this.flush();
        continue;
      }
      if ((this.closing && start > this.end) || this.tokens === Features.maxTokens) this.flush();
      if (this.tokens++ === 0) this.start = start;
      this.end = end;

      let { count } = this;
      let stem = hash;
      let translation = 0;
      if (holds === Holds.symbol) {
        // The ideographic point and the Devanagari one.
        const ends = hash === 0x3002 || hash === 0x964;
        this.closing ||= ends || hash === 0x2e || hash === 0x21 || hash === 0x3f;
        if (hash === 0x3002) this.tokens = Features.maxTokens;
      } else {
        this.closing = false;
        if (holds === Holds.digit || end - start > Features.maxWord) {
          hash = holds === Holds.digit ? Class.number : Class.long;
          stem = hash;
        } else {
          translation = this.dictionary.lookUp(hash);
          if (holds & (Holds.nonAscii | Holds.digit)) hash = skeleton(view, start, end);
          stem = end - start > Features.stem ? skeleton(view, start, start + Features.stem) : hash;
          if (end - start >= Features.stem) buckets[count++] = bucket(0, stem, Kind.stem);
        }
      }
      buckets[count++] = bucket(0, hash, Kind.word);
      buckets[count++] = bucket(this.previous, stem, Kind.pair);
      if (this.tokens > 1) buckets[count++] = bucket(this.beforePrevious, stem, Kind.skipPair);
      this.count = count;
      if (translation !== 0 || this.foreign > 0 || holds === 0) {
        this.addEnglish(translation, stem, holds, end - start);
      } else {
        this.beforeEnglish = this.english;
        this.english = stem;
      }
      this.beforePrevious = this.previous;
      this.previous = stem;
    }
    if (view.closed) this.flush();
  }

  private addEnglish(found: number, ownStem: number, holds: number, length: number): void {
    const { dictionary, buckets } = this;
    // In a script without spaces each token is one character, and most words are two.
    const pair = holds === 0 ? dictionary.lookUp(pairKey(this.previous, ownStem)) : 0;
    const word = pair || found || (length > Features.stem ? dictionary.lookUp(stemKey(ownStem)) : 0);
    const stem = word === 0 ? ownStem : (dictionary.stems[word] as number);
    this.foreign = word === 0 ? this.foreign - 1 : Features.foreignFor;
    if (pair !== 0) this.english = this.beforeEnglish;

    if (word !== 0) {
      buckets[this.count++] = bucket(0, dictionary.hashes[word] as number, Kind.word);
      if (stem !== dictionary.hashes[word]) buckets[this.count++] = bucket(0, stem, Kind.stem);
    }
    buckets[this.count++] = bucket(this.english, stem, Kind.pair);
    if (this.tokens > 1) buckets[this.count++] = bucket(this.beforeEnglish, stem, Kind.skipPair);
    this.beforeEnglish = this.english;
    this.english = stem;
  }

  private flush(): void {
    if (this.count > 0) this.onSentence(this.start, this.end, this.buckets, this.count);
    this.count = 0;
    this.tokens = 0;
    this.previous = Class.start;
    this.english = Class.start;
    this.beforeEnglish = Class.start;
    this.foreign = 0;
    this.closing = false;
  }

  /** The offset from which the view is still needed. */
  get position(): number {
    return this.count > 0 ? this.start : this.end;
  }
}

export function skeleton({ text, base }: View, start: number, end: number): number {
  let hash: number = Hash.seed;
  for (let at = start - base; at < end - base; at++) {
    const code = text.charCodeAt(at);
    // Most are small ASCII letters, which need no table. The hash takes `l` for `i`.
    hash =
      (code - 0x61) >>> 0 < 26
        ? Math.imul(hash ^ (code === 0x6c ? 0x69 : code), Hash.prime) & Hash.mask
        : skeletonStep(hash, code);
  }
  return hash;
}
