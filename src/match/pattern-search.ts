import type { Span } from '../core/types.js';
import type { TextBuffer } from '../text/text-buffer.js';
import type { LinearPattern } from './linear-pattern.js';

/** How many start offsets one search covers. Few after a match, where the next may be near, and more after a miss. */
const MIN_STRIDE = 16;
const MAX_STRIDE = 2048;

/**
 * Finds all matches of a user's pattern in a text that arrives in pieces. Finding all matches is quadratic even on
 * RE2, since each search may read to the end, so each search here sees only a window that `maxLength` bounds.
 */
export class PatternSearch {
  /** Every match that starts before this offset has been found. */
  position = 0;
  private stride = MAX_STRIDE;

  constructor(
    private readonly pattern: LinearPattern,
    private readonly buffer: TextBuffer,
    private readonly onMatch: (span: Span) => void,
    /** Windows for which this is false are skipped. */
    private readonly wanted: (start: number, end: number) => boolean = () => true,
  ) {}

  advance(): void {
    const { buffer, pattern } = this;
    while (this.position < buffer.end) {
      const limit = this.position + this.stride;
      const end = limit + pattern.maxLength + 1;
      if (!buffer.has(end)) return;

      const span = this.wanted(this.position, Math.min(end, buffer.end)) ? this.search(this.position, end) : undefined;
      if (!span || span.start >= limit) {
        this.position = limit;
        this.stride = Math.min(this.stride * 2, MAX_STRIDE);
        continue;
      }
      const match = span.end - span.start > pattern.maxLength ? this.shorten(span.start) : span;
      if (match && match.end > match.start) this.onMatch(match);
      this.position = Math.max(match?.end ?? 0, span.start + (buffer.codeAt(span.start) >> 10 === 0x36 ? 2 : 1));
      this.stride = MIN_STRIDE;
    }
  }

  /** The match at `start` that fits in `maxLength`, if there is one. */
  private shorten(start: number): Span | undefined {
    const span = this.search(start, start + this.pattern.maxLength);
    return span?.start === start ? span : undefined;
  }

  private search(start: number, end: number): Span | undefined {
    // Text before the window tells `^` and `\b` where they are. It must not begin inside a surrogate pair.
    const inPair = (at: number): boolean => at > 0 && this.buffer.codeAt(at) >> 10 === 0x37;
    const first = inPair(start) ? start + 1 : start;
    const from = Math.max(first - (inPair(first - 1) ? 2 : 1), 0);
    const window = this.buffer.slice(from, end);
    const span = first - from < window.length ? this.pattern.search(window, first - from) : undefined;
    return span && { start: from + span.start, end: from + span.end };
  }
}
