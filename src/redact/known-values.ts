import type { Span } from '../core/types.js';
import { ASCII_FOLD, Hash, hashStep, IN_WORD, wordRole } from '../text/fold.js';

/** Longer values are encoded runs and the like, which their rule finds again by itself. */
const MAX_LENGTH = 256;

/** 1 for a letter, 2 for a digit and 0 for anything else. A value may start or end only where this changes. */
function kindAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return 0;
  const code = text.charCodeAt(at);
  if (code >= 128) return wordRole(code) === IN_WORD ? 1 : 0;
  return ASCII_FOLD[code] === 0 ? 0 : code <= 0x39 ? 2 : 1;
}

const isEdge = (text: string, at: number): boolean =>
  kindAt(text, at) === 0 || kindAt(text, at) !== kindAt(text, at - 1);

/** Finds any of a set of values in a text, in time that does not grow with the set. */
export class KnownValues<T> {
  private readonly values = new Map<string, T>();
  /** The hash of each value up to each of its edges. True where a value ends. */
  private readonly prefixes = new Map<number, boolean>();

  add(value: string, item: T): void {
    if (value.length > MAX_LENGTH) return;
    this.values.set(value, item);
    let hash = Hash.seed;
    for (let at = 1; at <= value.length; at++) {
      hash = hashStep(hash, value.charCodeAt(at - 1));
      if (isEdge(value, at)) this.prefixes.set(hash, at === value.length || (this.prefixes.get(hash) ?? false));
    }
  }

  /** The longest value at each place, left to right. */
  find(text: string): (Span & { item: T })[] {
    const found: (Span & { item: T })[] = [];
    if (this.values.size === 0) return found;
    for (let start = 0; start < text.length; start++) {
      const match = isEdge(text, start) ? this.longestAt(text, start) : undefined;
      if (!match) continue;
      found.push(match);
      start = match.end - 1;
    }
    return found;
  }

  private longestAt(text: string, start: number): (Span & { item: T }) | undefined {
    let match: (Span & { item: T }) | undefined;
    let hash = Hash.seed;
    for (let end = start + 1; end <= text.length && end - start <= MAX_LENGTH; end++) {
      hash = hashStep(hash, text.charCodeAt(end - 1));
      if (!isEdge(text, end)) continue;
      const ends = this.prefixes.get(hash);
      if (ends === undefined) break;
      const item = ends ? this.values.get(text.slice(start, end)) : undefined;
      if (item) match = { start, end, item };
    }
    return match;
  }
}
