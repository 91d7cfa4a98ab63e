/** The recent part of a text that arrives in pieces. Offsets count from the start of the whole text. */
export class TextBuffer {
  /** The text from `base` on. */
  text = '';
  base = 0;
  /** No more text will come. */
  closed = false;

  get end(): number {
    return this.base + this.text.length;
  }

  append(chunk: string, last: boolean): void {
    this.text += chunk;
    this.closed = last;
  }

  /** Whether the text up to `offset` is known, if only because the text ends before it. */
  has(offset: number): boolean {
    return this.closed || offset <= this.end;
  }

  slice(start: number, end: number): string {
    return this.text.slice(Math.max(start - this.base, 0), end - this.base);
  }

  codeAt(offset: number): number {
    return this.text.charCodeAt(offset - this.base);
  }

  forget(offset: number): void {
    if (offset <= this.base) return;
    this.text = this.text.slice(offset - this.base);
    this.base = offset;
  }
}
