import { MAX_RUN } from '../core/limits.js';
import type { Span } from '../core/types.js';
import type { TextBuffer } from './text-buffer.js';

/** Text found inside an encoded run. */
export interface Decoded extends Span {
  text: string;
  /** Any disguise on top of the encoding. */
  via?: number;
}

export interface Encoding {
  /** Its bit in `Disguise`. */
  via: number;
  /** Where the next run starts, at or after `from`; or `text.length` and less what may yet start one, as `~offset`. */
  nextRun(text: string, from: number): number;
  /** Where the run that starts at `from` ends, looking no further than `limit`. */
  endOfRun(text: string, from: number, limit: number): number;
  /** Offsets are relative to `run`. */
  decode(run: string): Decoded | undefined;
}

/** Windows of an overlong run overlap by this much, so that what straddles two is seen whole in one. */
const OVERLAP = 4096;
/** `endOfRun` can be sure of an end only when this many characters follow it. */
export const LOOK_AHEAD = 12;

/** Finds and decodes the runs of one encoding in a text that arrives in pieces. */
export class EncodedRuns {
  /** Every run that starts before this offset has been read. */
  position = 0;

  constructor(
    readonly encoding: Encoding,
    private readonly buffer: TextBuffer,
  ) {}

  /** Call when no run that has ended can hold text. No run goes on past a space. */
  skipClosedRuns(): void {
    this.position = Math.max(this.position, this.buffer.base + this.buffer.text.lastIndexOf(' ') + 1);
  }

  /** The next run that holds text, or undefined until the buffer has more. */
  next(): Decoded | undefined {
    const { text, base, closed } = this.buffer;
    for (;;) {
      const start = this.encoding.nextRun(text, this.position - base);
      this.position = base + (start < 0 ? ~start : start);
      if (start < 0) return undefined;

      const end = this.encoding.endOfRun(text, start, Math.min(start + MAX_RUN, text.length));
      if (!closed && end + LOOK_AHEAD > text.length) return undefined;
      this.position = base + (end - start >= MAX_RUN ? end - OVERLAP : end);

      const decoded = this.encoding.decode(text.slice(start, end));
      if (decoded) return { ...decoded, start: base + start + decoded.start, end: base + start + decoded.end };
    }
  }
}
