import type { Span } from './types.js';

/** Replaces a range with `text`. */
export interface Edit extends Span {
  text: string;
}

/** `edits` are in order and do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

export const byPosition = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;

/** Overwrites spans, which may overlap, with spaces, so that every offset stays. */
export function blank(text: string, spans: readonly Span[]): string {
  let covered = 0;
  const edits = spans.toSorted(byPosition).map((span) => {
    const start = Math.max(span.start, covered);
    covered = Math.max(span.end, covered);
    return { start, end: covered, text: ' '.repeat(covered - start) };
  });
  return applyEdits(text, edits);
}

const splitsPair = (text: string, at: number): boolean => at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** Widens a span that begins or ends inside a surrogate pair. */
export function wholeCharacters(text: string, { start, end }: Span): Span {
  return { start: splitsPair(text, start) ? start - 1 : start, end: splitsPair(text, end) ? end + 1 : end };
}
