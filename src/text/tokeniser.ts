import { ASCII_FOLD, foldedStep, HASH_SEED, hashStep, IN_WORD, NOT_WORD, wordRole } from './fold.js';
import type { TextBuffer } from './text-buffer.js';

/** What a word holds, as bits. */
export const Holds = { lower: 1, upper: 2, digit: 4, nonAscii: 8, innerUpper: 16 } as const;

export interface TokenSink {
  /** A run of letters and digits, or one character of a script without spaces. `hash` is of its case-folded form. */
  word(start: number, end: number, hash: number, holds: number): void;
  /** Any other character but a space. */
  symbol(at: number, code: number): void;
}

const ASCII_HOLDS = Uint8Array.from({ length: 128 }, (_, code) =>
  code >= 0x61 ? Holds.lower : code >= 0x41 ? Holds.upper | Holds.innerUpper : Holds.digit,
);

/** Walks a text once, and can stop and resume anywhere, even inside a word. */
export class Tokeniser {
  private at = 0;
  /** The word being read, if `start` is not -1. */
  private start = -1;
  private hash = HASH_SEED;
  private holds = 0;

  /** Every token before this offset has been emitted. */
  get position(): number {
    return this.start < 0 ? this.at : this.start;
  }

  read(buffer: TextBuffer, sink: TokenSink): void {
    const { text, base } = buffer;
    let { start, hash, holds } = this;
    let i = this.at - base;

    for (; i < text.length; i++) {
      let code = text.charCodeAt(i);
      let role = NOT_WORD;
      if (code < 128) {
        const folded = ASCII_FOLD[code] as number;
        if (folded !== 0) {
          if (start < 0) {
            start = base + i;
            holds = (ASCII_HOLDS[code] as number) & ~Holds.innerUpper;
            hash = hashStep(HASH_SEED, folded);
          } else {
            holds |= ASCII_HOLDS[code] as number;
            hash = hashStep(hash, folded);
          }
          continue;
        }
      } else {
        code = text.codePointAt(i) as number;
        role = wordRole(code);
      }

      const at = base + i;
      if (code > 0xffff) i++;
      if (role === IN_WORD) {
        if (start < 0) {
          start = at;
          holds = 0;
          hash = HASH_SEED;
        }
        holds |= Holds.nonAscii;
        hash = foldedStep(hash, code);
        continue;
      }
      if (start >= 0) sink.word(start, at, hash, holds);
      start = -1;
      if (role !== NOT_WORD) sink.word(at, base + i + 1, foldedStep(HASH_SEED, code), 0);
      else if (code !== 0x20) sink.symbol(at, code);
    }

    if (buffer.closed && start >= 0) {
      sink.word(start, base + i, hash, holds);
      start = -1;
    }
    this.at = base + i;
    this.start = start;
    this.hash = hash;
    this.holds = holds;
  }
}
