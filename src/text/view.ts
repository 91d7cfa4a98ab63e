import { LetterJoiner } from './letter-joiner.js';
import { Normaliser } from './normaliser.js';
import type { Located } from './offset-map.js';
import { TextBuffer } from './text-buffer.js';

/** The text as rules see it, with the way back to exact offsets in the input. It is never passed on. */
export class View extends TextBuffer {
  private readonly normaliser = new Normaliser();
  private readonly joiner = new LetterJoiner();

  /** Takes a chunk of the input. */
  override append(chunk: string, last: boolean): void {
    super.append(this.joiner.push(this.normaliser.push(chunk, last), last), last);
  }

  /** The smallest range of the input that covers a span of the view, with the disguises removed inside it. */
  locate(span: Located): Located {
    return this.normaliser.map.locate(this.joiner.map.locate(span));
  }

  /** Whether any of `start..end` differs from the input. */
  differs(start: number, end: number): boolean {
    if (this.joiner.map.isEmpty) return !this.normaliser.map.isEmpty && this.normaliser.map.touches(start, end);
    if (this.joiner.map.touches(start, end)) return true;
    const normal = this.joiner.map.locate({ start, end, via: 0 });
    return this.normaliser.map.touches(normal.start, normal.end);
  }

  override forget(offset: number): void {
    if (offset <= this.base) return;
    this.normaliser.map.forget(this.joiner.map.locate({ start: offset, end: offset + 1, via: 0 }).start);
    this.joiner.map.forget(offset);
    super.forget(offset);
  }
}
