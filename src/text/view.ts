import { Disguise } from './disguise.js';
import { foldedStep, hashWord } from './fold.js';
import { LetterJoiner } from './letter-joiner.js';
import { Normaliser } from './normaliser.js';
import type { Located } from './offset-map.js';
import { TextBuffer } from './text-buffer.js';
import { holdsOf, readPlain, Token, Tokeniser, type Tokens } from './tokeniser.js';

/** A word that is still being read is kept in the view up to this length. */
export const MAX_WORD_KEPT = 2048;
const SEAMS = Disguise.invisible | Disguise.spacing;

/** The text as checks see it, with the way back to exact offsets in the input. It is never passed on. */
export class View extends TextBuffer {
  /** Something has been removed from between two characters, so a token may be several words. */
  hasSeams = false;
  private readonly normaliser = new Normaliser();
  private readonly joiner = new LetterJoiner();
  private isNew = true;
  private tokeniser = new Tokeniser();

  /** Every token before this offset has been returned. */
  get tokenised(): number {
    return this.closed ? this.end : this.tokeniser.position;
  }

  /** Takes a chunk of the input, and returns the tokens that it completes. */
  read(chunk: string, last: boolean): Tokens {
    // Most texts come whole and need no change, and their tokens show that.
    const plain = last && this.isNew ? readPlain(chunk) : undefined;
    this.isNew = false;
    if (plain) this.append(chunk, last);
    const tokens = plain ?? this.rewrite(chunk, last);
    if (this.text.includes('\\')) this.detachEscapes(tokens);
    return tokens;
  }

  private rewrite(chunk: string, last: boolean): Tokens {
    const normal = this.normaliser.push(chunk, last);
    // Spaced letters are rare, and tokens show where there can be none. So read first, and again only if need be.
    const unjoined = this.joiner.held + normal;
    let { tokens, next } = this.tokeniser.read(unjoined, last);
    const piece = this.joiner.push(normal, last, tokens.hasRow);
    if (piece.length !== unjoined.length) ({ tokens, next } = this.tokeniser.read(piece, last));

    this.tokeniser = next;
    this.hasSeams = ((this.normaliser.map.via | this.joiner.map.via) & SEAMS) !== 0;
    this.append(piece, last);
    return tokens;
  }

  /** The smallest range of the input that covers a span of the view, with the disguises removed inside it. */
  locate(span: Located): Located {
    return this.normaliser.map.locate(this.joiner.map.locate(span));
  }

  hasSeam(start: number, end: number): boolean {
    return this.hasSeams && (this.locate({ start, end, via: 0 }).via & SEAMS) !== 0;
  }

  /** Whether any of `start..end` differs from the input. */
  differs(start: number, end: number): boolean {
    const normal = this.joiner.map.locate({ start, end, via: 0 });
    return normal.via !== 0 || this.normaliser.map.touches(normal.start, normal.end);
  }

  /** In JSON and logs a line break is written `\n`, and its letter is no part of the word that follows. */
  private detachEscapes({ data, length }: Tokens): void {
    for (let at = 0; at < length; at += Token.size) {
      const start = data[at] as number;
      const end = data[at + Token.end] as number;
      if (end - start < 2 || end - start > MAX_WORD_KEPT || this.codeAt(start - 1) !== 0x5c) continue;
      const word = this.slice(start, end);
      if (/^[nrt]/.test(word))
        data.set([start + 1, end, hashWord(word.slice(1), foldedStep), holdsOf(word.slice(1))], at);
    }
  }

  override forget(offset: number): void {
    if (offset <= this.base) return;
    this.normaliser.map.forget(this.joiner.map.locate({ start: offset, end: offset + 1, via: 0 }).start);
    this.joiner.map.forget(offset);
    super.forget(offset);
  }
}
