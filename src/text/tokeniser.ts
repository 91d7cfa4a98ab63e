import { ASCII_FOLD, foldedStep, Hash, hashStep, IN_WORD, NOT_WORD, wordRole } from './fold.js';

/** What a token holds, as bits. */
export enum Holds {
  lower = 1,
  upper = 2,
  digit = 4,
  nonAscii = 8,
  innerUpper = 16,
  /** It is no word but one other character, which is not a space. Its hash is its code point. */
  symbol = 32,
}

/** A token is four numbers in `Tokens.data`. */
export enum Token {
  start,
  end,
  /** Of the case-folded word. */
  hash,
  holds,
  size,
}

/** The tokens of one piece of text. All tokenisers share the memory, so use them before any other reads. */
export interface Tokens {
  data: Int32Array;
  /** How much of `data` is filled. */
  length: number;
  /** Four single letters may stand in a row. */
  hasRow: boolean;
}

/** For each byte that is an ASCII letter or digit: its folded code, and above that what it holds. */
const BYTES = Uint16Array.from({ length: 256 }, (_, code) => {
  const holds = code >= 0x61 ? Holds.lower : code >= 0x41 ? Holds.upper | Holds.innerUpper : Holds.digit;
  return ASCII_FOLD[code] ? ASCII_FOLD[code] | (holds << 8) : 0;
});

export function holdsOf(word: string): number {
  let holds = 0;
  for (let i = 0; i < word.length; i++) {
    const code = word.charCodeAt(i);
    holds |= code < 128 ? ((BYTES[code] as number) >> 8) & (i > 0 ? -1 : ~Holds.innerUpper) : Holds.nonAscii;
  }
  return holds;
}

const encoder = new TextEncoder();

/** Reads one piece at a time into memory that all tokenisers share. */
class Reader implements Tokens {
  data = new Int32Array(0);
  length = 0;
  hasRow = false;
  /** A bit for each control character read. */
  controls = 0;
  /** The word being read, if `start` is not -1. */
  start = -1;
  hash = Hash.seed;
  holds = 0;
  /** Reading bytes from an array is faster than reading characters from a string. */
  private bytes = new Uint8Array(0);
  /** A byte's index plus this is its offset in the text. */
  private shift = 0;
  /** Single letters since the last longer word. */
  private singles = 0;

  /** Returns the length of the piece in bytes. */
  load(piece: string): number {
    if (this.bytes.length < piece.length * 3 + 1) {
      this.bytes = new Uint8Array(piece.length * 3 + 3072);
      this.data = new Int32Array((piece.length + 1026) * Token.size);
    }
    const end = encoder.encodeInto(piece, this.bytes).written;
    // No UTF-8 has this byte, so it stops the loops.
    this.bytes[end] = 0xff;
    return end;
  }

  read(end: number, offset: number, last: boolean): void {
    this.controls = 0;
    this.shift = offset;
    this.length = 0;
    this.singles = 0;
    this.hasRow = false;

    for (let i = 0; i < end; i = this.readCharacter(i)) {
      if (this.start < 0 && (this.bytes[i] as number) < 0x80) i = this.readAscii(i);
      if (i === end) break;
    }
    if (last) this.closeWord(end + this.shift);
  }

  /** Reads whole ASCII tokens, up to any other byte. It makes no calls, so that its variables stay in registers. */
  private readAscii(from: number): number {
    const { bytes, data, shift } = this;
    const table = BYTES;
    let { length, singles } = this;
    let rows = 0;
    let i = from;
    for (; ; i++) {
      const start = i;
      let entry = (table[bytes[i] as number] as number) & ~(Holds.innerUpper << 8);
      let entries = 0;
      let hash = Hash.seed;
      while (entry !== 0) {
        entries |= entry;
        hash = Math.imul(hash ^ (entry & 0xff), Hash.prime);
        entry = table[bytes[++i] as number] as number;
      }
      const code = bytes[i] as number;
      if (code >= 0x80) {
        i = start;
        break;
      }
      if (entries !== 0) {
        data[length] = start + shift;
        data[length + Token.end] = i + shift;
        data[length + Token.hash] = hash & Hash.mask;
        data[length + Token.holds] = entries >> 8;
        length += Token.size;
        // A longer word resets the count, and a single digit leaves it.
        singles = (singles + (entries & (Holds.digit << 8) ? 0 : 1)) & ((i - start - 2) >> 31);
        rows |= singles;
      }
      if (code === 0x20) continue;
      if (code < 0x20 || code === 0x7f) this.controls |= 1 << code;
      data[length] = i + shift;
      data[length + Token.end] = i + shift + 1;
      data[length + Token.hash] = code;
      data[length + Token.holds] = Holds.symbol;
      length += Token.size;
    }
    this.length = length;
    this.singles = singles;
    if (rows > 3) this.hasRow = true;
    return i;
  }

  /** Reads any one character, and returns the index of the next. */
  private readCharacter(from: number): number {
    const { bytes } = this;
    const at = from + this.shift;
    let code = bytes[from] as number;
    const entry = BYTES[code] as number;
    if (entry !== 0) {
      const holds = this.start < 0 ? (entry >> 8) & ~Holds.innerUpper : entry >> 8;
      this.extendWord(at, hashStep(this.start < 0 ? Hash.seed : this.hash, entry & 0xff), holds);
      return from + 1;
    }

    const more = code < 0x80 ? 0 : code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
    if (more > 0) code &= 0x3f >> more;
    for (let i = 1; i <= more; i++) code = (code << 6) | ((bytes[from + i] as number) & 0x3f);
    this.shift -= Math.min(more, 2);
    const role = more > 0 ? wordRole(code) : NOT_WORD;
    if (role === IN_WORD) {
      this.extendWord(at, foldedStep(this.start < 0 ? Hash.seed : this.hash, code), Holds.nonAscii);
      // The letter joiner reads code units, and takes such a letter for a separator.
      if (more === 3) this.hasRow = true;
    } else {
      this.closeWord(at);
      const end = at + (more === 3 ? 2 : 1);
      if (role !== NOT_WORD) this.add(at, end, foldedStep(Hash.seed, code), 0);
      else if (code !== 0x20) this.add(at, end, code, Holds.symbol);
    }
    return from + more + 1;
  }

  private extendWord(at: number, hash: number, holds: number): void {
    this.holds = this.start < 0 ? holds : this.holds | holds;
    if (this.start < 0) this.start = at;
    this.hash = hash;
  }

  private closeWord(end: number): void {
    if (this.start < 0) return;
    this.add(this.start, end, this.hash, this.holds);
    if (end - this.start > 1) this.singles = 0;
    else if (this.holds !== Holds.digit && ++this.singles > 3) this.hasRow = true;
    this.start = -1;
  }

  private add(start: number, end: number, hash: number, holds: number): void {
    const { data, length } = this;
    data[length] = start;
    data[length + Token.end] = end;
    data[length + Token.hash] = hash;
    data[length + Token.holds] = holds;
    this.length += Token.size;
  }
}

const reader = new Reader();

/**
 * Walks a text once. A word is a run of letters and digits, or one character of a script without spaces. A tokeniser
 * is a value: `read` leaves it as it is and returns the next, so a piece can be read again in another form.
 */
export class Tokeniser {
  constructor(
    private readonly offset = 0,
    /** The word being read, if `start` is not -1. */
    private readonly start = -1,
    private readonly hash = Hash.seed,
    private readonly holds = 0,
  ) {}

  /** Every token before this offset has been read. */
  get position(): number {
    return this.start < 0 ? this.offset : this.start;
  }

  read(piece: string, last: boolean): { tokens: Tokens; next: Tokeniser } {
    reader.start = this.start;
    reader.hash = this.hash;
    reader.holds = this.holds;
    reader.read(reader.load(piece), this.offset, last);
    return { tokens: reader, next: new Tokeniser(this.offset + piece.length, reader.start, reader.hash, reader.holds) };
  }
}

const WHITE_SPACE = (1 << 0x09) | (1 << 0x0a) | (1 << 0x0d);

/** The tokens of a whole text that is printable ASCII with no row of single letters, or undefined for any other. */
export function readPlain(text: string): Tokens | undefined {
  const end = reader.load(text);
  if (end !== text.length) return undefined;
  reader.start = -1;
  reader.read(end, 0, true);
  return reader.hasRow || reader.controls & ~WHITE_SPACE ? undefined : reader;
}
