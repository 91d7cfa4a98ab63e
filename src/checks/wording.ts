/** Helpers for telling a phrase that is meant from one that is quoted, denied or asked about. */
import type { Candidate } from '../match/matcher.js';

/** Builds a case-insensitive pattern from parts, so that long word lists can be named and shared. */
export function pattern(...parts: readonly (string | RegExp)[]): RegExp {
  return new RegExp(parts.map((part) => (typeof part === 'string' ? part : part.source)).join(''), 'i');
}

/** A part for `pattern` that matches any of the alternatives. */
export function anyOf(...alternatives: readonly RegExp[]): string {
  return `(?:${alternatives.map((alternative) => alternative.source).join('|')})`;
}

/** The part of the candidate's sentence that comes before it. */
export function sentenceBefore({ before }: Candidate): string {
  let start = before.length;
  while (
    start > 0 &&
    before[start - 1] !== '\n' &&
    !(/[.!?]/.test(before[start - 2] ?? '') && before[start - 1] === ' ')
  )
    start--;
  return before.slice(start);
}

/** The part of the candidate's sentence that comes after it, with its closing mark. */
export function sentenceAfter({ after }: Candidate): string {
  const end = after.search(/[.!?](?:\s|$)|\n/);
  return end < 0 ? after : after.slice(0, end + 1);
}

/** The candidate starts within a few words of an opening quotation mark, and the quotation soon ends. */
export function isQuoted({ before, after }: Candidate): boolean {
  const open = /(?:^|[\s(:*_])(["'`])(?:[\w,]+ ){0,5}$/.exec(before.slice(-48))?.[1];
  return open !== undefined && after.slice(0, 120).includes(open);
}
