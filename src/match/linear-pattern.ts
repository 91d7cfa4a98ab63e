import { RE2JS } from 're2js';
import { HedgerowError } from '../core/errors.js';
import type { Span } from '../core/types.js';

/** The native `re2` package's constructor has this shape. */
export type RegexEngine = new (source: string, flags: string) => Pick<RegExp, 'exec' | 'lastIndex'>;

/** A user's pattern, on an engine whose time is linear in the text. */
export interface LinearPattern {
  ruleId: string;
  maxLength: number;
  /** The first match at or after `from`. */
  search(text: string, from: number): Span | undefined;
}

/** RE2's time per character grows with the program, so this bounds it. */
const MAX_PROGRAM_SIZE = 5000;

export function compilePattern(ruleId: string, source: string, maxLength: number, engine?: RegexEngine): LinearPattern {
  const refuse = (problem: string, cause?: unknown): HedgerowError =>
    new HedgerowError('invalid_pattern', `The pattern of rule "${ruleId}" ${problem}`, { cause });

  // Compiled on re2js with either engine, so that a policy is valid or not whichever runs it.
  let portable: RE2JS;
  let native: InstanceType<RegexEngine> | undefined;
  try {
    portable = RE2JS.compile(source);
    native = engine && new engine(source, 'gu');
  } catch (cause) {
    const hint = /\(\?<?[=!]|\\[1-9]/.test(source) ? ' RE2 has no look-around or back-references; use `find`.' : '';
    throw refuse(`is not valid RE2 syntax: ${(cause as Error).message}.${hint}`, cause);
  }
  if (portable.programSize() > MAX_PROGRAM_SIZE) {
    throw refuse(`compiles to ${portable.programSize()} instructions, and the limit is ${MAX_PROGRAM_SIZE}. Split it.`);
  }
  if (portable.test('')) throw refuse('matches the empty string. Use + in place of *, or remove an empty alternative.');

  return { ruleId, maxLength, search: native ? nativeSearch(native) : portableSearch(portable) };
}

function portableSearch(pattern: RE2JS): LinearPattern['search'] {
  return (text, from) => {
    const matcher = pattern.matcher(text);
    return matcher.find(from) ? { start: matcher.start(), end: matcher.end() } : undefined;
  };
}

function nativeSearch(pattern: InstanceType<RegexEngine>): LinearPattern['search'] {
  return (text, from) => {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    return match ? { start: match.index, end: match.index + match[0].length } : undefined;
  };
}
