import { foldedStep, HASH_SEED, hashWord, skeletonStep } from '../text/fold.js';
import { TextBuffer } from '../text/text-buffer.js';
import { Tokeniser } from '../text/tokeniser.js';

/** The id of any word that no rule uses. */
export const UNKNOWN = 0;
const MAX_WORD = 20;

export interface Piece {
  id: number;
  length: number;
}

/** Numbers every word that a rule uses. Words with the same skeleton share an id. */
export class Lexicon {
  private readonly ids = new Map<number, number>();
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

  idOf(hash: number): number {
    return this.ids.get(hash) ?? UNKNOWN;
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
      let hash = HASH_SEED;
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
    const id = this.ids.get(skeleton) ?? this.size++;
    this.ids.set(skeleton, id).set(own, id);
    return id;
  }
}

function wordsOf(term: string): string[] {
  const buffer = new TextBuffer();
  buffer.append(term, true);
  const words: string[] = [];
  new Tokeniser().read(buffer, { word: (start, end) => words.push(term.slice(start, end)), symbol: () => {} });
  return words;
}
