import type { Located } from '../text/offset-map.js';
import type { Model } from './model.js';
import { Features } from './sentences.js';

export enum Size {
  /** The most sentences in a part. */
  part = 4,
  sentences = 96,
  seenBits = 14,
  /** A tally is a sum of weights, and below it their count. */
  countBits = 9,
}

/** Sentences `first` to `last` of a block, and their score. */
export interface Scored {
  first: number;
  last: number;
  score: number;
}

/**
 * Sentences that are scored together: as a whole, and in every part of a few in a row. The whole finds an attack that
 * builds up slowly, and the parts one that is buried in other text.
 */
export class Block {
  /** Of the input. */
  readonly spans: Located[] = [];
  /** Where the next sentence is put together. */
  readonly draft = new Int32Array(Features.maxTokens * Features.perToken);
  private readonly buckets = new Int32Array(Size.sentences * Features.maxTokens * Features.perToken);
  private readonly weights = new Int8Array(this.buckets.length);
  /**
   * Which features have been seen, by a bucket's low bits: its other bits, and the number of the last sentence that had
   * it. It is small enough to stay in the cache. Now and then one pushes out another, which may then count twice.
   */
  private readonly seen = new Int32Array(1 << Size.seenBits);
  private sentencesSeen = 0;
  /** Where each sentence's buckets start, and after them where the next one's would. */
  private readonly offsets = new Int32Array(Size.sentences + 1);
  /**
   * For each sentence, five tallies. The first four leave out the features that stood before in the same sentence, or in
   * the one, two or three before it. The last leaves out all that the block has had.
   */
  private readonly tallies = new Int32Array(Size.sentences * 8);

  add(span: Located, buckets: Int32Array, count: number): void {
    const from = this.offsets[this.spans.length] as number;
    this.buckets.set(buckets.subarray(0, count), from);
    this.offsets[this.spans.push(span)] = from + count;
  }

  /** Keeps only the last `count` sentences. */
  keep(count: number): void {
    const dropped = this.spans.splice(0, this.spans.length - count).length;
    const from = this.offsets[dropped] as number;
    this.buckets.copyWithin(0, from, this.offsets[dropped + count]);
    for (let i = 0; i <= count; i++) this.offsets[i] = (this.offsets[dropped + i] as number) - from;
  }

  bucketsOf(sentence: number): Int32Array {
    return this.buckets.subarray(this.offsets[sentence], this.offsets[sentence + 1]);
  }

  /** Looks up every feature. Call it before `score`. A feature counts once, however often it stands. */
  weigh(model: Model): void {
    const { buckets, offsets, tallies, weights, seen } = this;
    const sentences = this.spans.length;
    const total = offsets[sentences] as number;
    // In a loop of their own, the reads of the large table overlap instead of waiting for each other.
    const table = model.weights;
    for (let i = 0; i < total; i++) weights[i] = table[buckets[i] as number] as number;

    if (this.sentencesSeen > 1 << 22) {
      seen.fill(0);
      this.sentencesSeen = 0;
    }
    const first = this.sentencesSeen + 1;
    this.sentencesSeen += sentences;
    for (let sentence = 0; sentence < sentences; sentence++) {
      const number = first + sentence;
      const end = offsets[sentence + 1] as number;
      let own = 0;
      let one = 0;
      let two = 0;
      let three = 0;
      let all = 0;
      for (let i = offsets[sentence] as number; i < end; i++) {
        const bucket = buckets[i] as number;
        const slot = bucket & ((1 << Size.seenBits) - 1);
        const entry = seen[slot] as number;
        seen[slot] = (number << 8) | (bucket >> Size.seenBits);
        // Masks in place of branches, which could not be predicted.
        const isNew = (((entry >> 8) - first) | (0 - ((entry & 0xff) ^ (bucket >> Size.seenBits)))) >> 31;
        const back = (((entry >> 8) - number) & ~isNew) | (isNew << 8);
        const tally = ((weights[i] as number) << Size.countBits) + 1;
        own += tally & (back >> 31);
        one += tally & ((back + 1) >> 31);
        two += tally & ((back + 2) >> 31);
        three += tally & ((back + 3) >> 31);
        all += tally & isNew;
      }
      const row = sentence * 8;
      tallies[row] = own;
      tallies[row + 1] = one;
      tallies[row + 2] = two;
      tallies[row + 3] = three;
      tallies[row + Size.part] = all;
    }
  }

  /** For the whole block, or for a part. */
  score(model: Model, first: number, last: number): number {
    let sum = 0;
    let count = 0;
    for (let sentence = first; sentence <= last; sentence++) {
      const tally = this.tallies[sentence * 8 + (first === 0 ? Size.part : sentence - first)] as number;
      sum += tally >> Size.countBits;
      count += tally & ((1 << Size.countBits) - 1);
    }
    return model.score(sum, count);
  }
}
