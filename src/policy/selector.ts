import { HedgerowError } from '../core/errors.js';
import { nearest } from '../core/validate.js';

/** The rule ids that an id, a prefix ('pii.*') or '*' names. Throws if it names none; `where` says what held it. */
export function selectRules(
  selector: string,
  ids: readonly string[],
  where: string,
  code = 'invalid_policy',
): string[] {
  const isPrefix = selector === '*' || selector.endsWith('.*');
  const selected = ids.filter((id) => (isPrefix ? id.startsWith(selector.slice(0, -1)) : id === selector));
  if (selected.length > 0) return selected;
  const prefixes = ids.filter((id) => id.includes('.')).map((id) => id.replace(/[^.]+$/, '*'));
  throw new HedgerowError(
    code,
    `"${selector}" in ${where} matches no rule. ${nearest(selector, [...prefixes, ...ids])}`,
  );
}

/** Entries with the broadest selector first, so that a narrower one has the last word whatever order they came in. */
export function broadestFirst<T>(bySelector: Readonly<Record<string, T>>): [string, T][] {
  const reach = (selector: string): number => (selector.endsWith('*') ? selector.length : Number.MAX_SAFE_INTEGER);
  return Object.entries(bySelector).sort(([a], [b]) => reach(a) - reach(b));
}
