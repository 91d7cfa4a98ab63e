import type { Span } from '../core/types.js';

/** A span, and the disguises removed inside it. */
export interface Located extends Span {
  via: number;
}

/** `from..to` of the source became `start..end` of the output. */
interface Change extends Located {
  from: number;
  to: number;
}

/** Maps offsets in rewritten text back to its source. Only changes are stored, so unchanged text costs nothing. */
export class OffsetMap {
  /** Every disguise removed so far. */
  via = 0;
  private readonly changes: Change[] = [];
  /** Output offset minus source offset, after the last change. */
  private shift = 0;

  /** Records that the source's `from..to` became `length` characters. Call in order. */
  record(from: number, to: number, length: number, via: number): void {
    const start = from + this.shift;
    this.shift += length - (to - from);
    this.via |= via;
    const last = this.changes.at(-1);
    if (length === 0 && last?.to === from && last.start === last.end) {
      last.to = to;
      last.via |= via;
    } else {
      this.changes.push({ start, end: start + length, from, to, via });
    }
  }

  /** The smallest source range that covers a span of the output. */
  locate({ start, end, via }: Located): Located {
    if (this.changes.length === 0) return { start, end, via };
    const first = this.indexAt(start);
    const last = this.indexAt(end - 1);
    for (let i = Math.max(first, 0); i <= last; i++) {
      const change = this.changes[i] as Change;
      if (change.end > start) via |= change.via;
    }
    const head = first < 0 ? undefined : this.changes[first];
    const tail = last < 0 ? undefined : this.changes[last];
    return {
      start: !head ? start : start < head.end ? head.from : head.to + start - head.end,
      end: !tail ? end : end <= tail.end ? tail.to : tail.to + end - tail.end,
      via,
    };
  }

  /** Whether any of the output's `start..end` differs from its source. */
  touches(start: number, end: number): boolean {
    const change = this.changes[this.indexAt(end - 1)];
    return change !== undefined && change.end > start;
  }

  /** Drops what only offsets before `offset` need. */
  forget(offset: number): void {
    this.changes.splice(0, this.indexAt(offset));
  }

  /** The last change that starts at or before an output offset, or -1. */
  private indexAt(offset: number): number {
    let low = 0;
    let high = this.changes.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.changes[middle] as Change).start <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}
