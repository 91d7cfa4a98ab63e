import type { Span } from '../core/types.js';

/** A candidate match in the view, with the text on each side of it. */
export interface Candidate {
  text: string;
  before: string;
  after: string;
}

export type Accept = (candidate: Candidate) => boolean;

/** How much text `accept` sees on each side of a candidate. */
export const CONTEXT = 160;

/** Words within a distance of each other. phrase-syntax.ts describes the notation. */
export interface Phrase {
  phrase: string;
  accept?: Accept;
}

/** A run of characters, confirmed in a bounded window around a trigger. */
export interface Shape {
  /**
   * Words (`rm`), symbols (`@`) but for the comma and point, the first three characters of a mixed-case word (`eyJ*`), `<number>` for a run of
   * digits at either end of a word, or `<code>` for a word that starts with a letter and has a digit.
   */
  triggers: readonly string[];
  /** More trigger words, which no other rule needs to tell apart. */
  synonyms?: readonly string[];
  /** How far the window extends past the start of the trigger. It starts CONTEXT characters before it. */
  reach: number;
  /** `at` is the trigger's offset in `window`. */
  find(window: string, at: number): Span | undefined;
}

export type Matcher = Phrase | Shape;

export function phrase(source: string, accept?: Accept): Phrase {
  return { phrase: source, accept };
}

interface ShapeOptions {
  on: readonly string[];
  /** Tried at the trigger only. Its group `value`, if it has one, is the span. */
  pattern: RegExp;
  /** The most that `pattern` may read. Default 256. */
  reach?: number;
  accept?: Accept;
}

/** A shape that a regular expression confirms. */
export function shape({ on, pattern, reach = 256, accept }: ShapeOptions): Shape {
  const sticky = new RegExp(pattern.source, `${pattern.flags}y${pattern.source.includes('(?<value>') ? 'd' : ''}`);
  return {
    triggers: on,
    reach: reach + CONTEXT,
    find(window, at) {
      sticky.lastIndex = at;
      const match = sticky.exec(window);
      if (!match) return undefined;
      const [start, end] = match.indices?.groups?.value ?? [at, sticky.lastIndex];
      return !accept || accept(candidate(window, start, end)) ? { start, end } : undefined;
    },
  };
}

export function candidate(window: string, start: number, end: number): Candidate {
  return {
    text: window.slice(start, end),
    before: window.slice(Math.max(start - CONTEXT, 0), start),
    after: window.slice(end, end + CONTEXT),
  };
}
