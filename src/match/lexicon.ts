import { foldedStep, Hash, hashWord, skeletonStep } from '../text/fold.js';
import { Holds, Token, Tokeniser } from '../text/tokeniser.js';

/** The id of any word that no rule uses. */
export const UNKNOWN = 0;
const MAX_WORD = 20;
/** Room for 4,096 words in two spellings each and as many synonyms. */
enum Table {
  bits = 14,
  idBits = 12,
  idMask = (1 << 12) - 1,
  checkMask = (1 << 19) - 1,
}

export interface Piece {
  id: number;
  length: number;
}

/** Numbers every word that a rule uses. Words with the same skeleton share an id. */
export class Lexicon {
  /** An open-addressed table: bits of a hash, and below them its id. It is small, since every word looks in it. */
  private readonly table = new Int32Array(1 << Table.bits);
  private readonly added = new Map<string, readonly number[]>();
  /** One more than the highest id. */
  size = 1;

  /** Adds a term, and returns the ids of its tokens: `i've` has two, and Chinese has one for each character. */
  add(term: string): readonly number[] {
    let ids = this.added.get(term);
    if (!ids) {
      ids = (/^[a-z\d]+$/.test(term) ? [term] : wordsOf(term)).map((word) => this.addWord(word));
      this.added.set(term, ids);
    }
    return ids;
  }

  /** Gives one new id to all of `words` that have none. Call it after adding the words that need their own. */
  addSynonyms(words: readonly string[]): number {
    const id = this.size++;
    for (const hash of words.map((word) => hashWord(word, foldedStep))) {
      if (this.idOf(hash) === UNKNOWN) this.set(hash, id);
    }
    return id;
  }

  idOf(hash: number): number {
    return (this.table[this.slotOf(hash)] as number) & Table.idMask;
  }

  /** Splits letters that were run together into as few known words as it can, with unknown pieces between them. */
  split(letters: string): Piece[] {
    const costs = new Array<number>(letters.length + 1).fill(0);
    const best = new Array<Piece>(letters.length);
    for (let at = letters.length - 1; at >= 0; at--) {
      const next = best[at + 1];
      // Starting an unknown piece costs as much as a word, so that one is not broken up by short words inside it.
      let cost = (costs[at + 1] as number) + (next?.id === UNKNOWN ? 1 : 3);
      let piece: Piece = { id: UNKNOWN, length: next?.id === UNKNOWN ? next.length + 1 : 1 };
      let hash = Hash.seed;
      for (let end = at + 1; end <= letters.length && end <= at + MAX_WORD; end++) {
        hash = skeletonStep(hash, letters.charCodeAt(end - 1));
        const id = this.idOf(hash);
        if (id !== UNKNOWN && (costs[end] as number) + 2 <= cost) {
          cost = (costs[end] as number) + 2;
          piece = { id, length: end - at };
        }
      }
      costs[at] = cost;
      best[at] = piece;
    }
    const pieces: Piece[] = [];
    for (let at = 0; at < letters.length; at += (best[at] as Piece).length) pieces.push(best[at] as Piece);
    return pieces;
  }

  private addWord(word: string): number {
    const own = hashWord(word, foldedStep);
    // A number has no skeleton: 70 is not `to`.
    const skeleton = /^\d+$/.test(word) ? own : hashWord(word, skeletonStep);
    const id = this.idOf(skeleton) || this.size++;
    if (this.size > Table.idMask) throw new RangeError('The lexicon is full. Widen Table.');
    for (const hash of [skeleton, own]) this.set(hash, id);
    return id;
  }

  private set(hash: number, id: number): void {
    this.table[this.slotOf(hash)] = ((hash & Table.checkMask) << Table.idBits) | id;
  }

  /** Where a hash is, or would go. */
  private slotOf(hash: number): number {
    const { table } = this;
    for (let slot = Math.imul(hash, 0x9e3779b1) >>> (32 - Table.bits); ; slot = (slot + 1) & ((1 << Table.bits) - 1)) {
      // Whether a word is known cannot be predicted, so one branch, which can, tests for a match or an empty slot.
      const entry = table[slot] as number;
      const differs = 0 - ((entry >> Table.idBits) ^ (hash & Table.checkMask));
      if ((differs & (0 - entry)) >= 0) return slot;
    }
  }
}

function wordsOf(term: string): string[] {
  const { data, length } = new Tokeniser().read(term, true).tokens;
  const words: string[] = [];
  for (let at = 0; at < length; at += Token.size) {
    if (data[at + Token.holds] !== Holds.symbol) words.push(term.slice(data[at], data[at + Token.end]));
  }
  return words;
}
