import { closest } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import { HedgerowError, typeName } from './errors.js';
import type { Path } from './types.js';

type Issue = z.core.$ZodIssue;

/** The end of a message about a misspelt name. */
export function nearest(name: string, valid: readonly string[]): string {
  return `The nearest valid name is "${closest(name.toLowerCase(), valid)}".`;
}

/** An object that refuses unknown keys and names the nearest known one. */
export function strict<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
  unsupported: readonly string[] = [],
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      const key = issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
      if (key !== undefined && unsupported.includes(key)) return `has "${key}", which this version does not support.`;
      return key === undefined ? undefined : `has no "${key}". ${nearest(key, Object.keys(shape))}`;
    },
  });
}

export const callable = z.custom((value) => typeof value === 'function', 'must be a function.');

/** Throws a HedgerowError that names the first thing wrong with `value`, which the message calls `name`. */
export function validate(schema: z.ZodMiniType, value: unknown, name: string, code: string): void {
  const result = z.safeParse(schema, value, { reportInput: true });
  if (result.success) return;
  const { issues } = result.error;
  // A misspelt key also leaves a required one missing; the misspelling is the more useful of the two.
  const issue = issues.find((each) => each.code === 'unrecognized_keys') ?? (issues[0] as Issue);
  throw new HedgerowError(code, describe(issue, [name]));
}

function describe(issue: Issue, parent: Path): string {
  const path = [...parent, ...(issue.path as Path)];
  if (issue.code === 'invalid_union') {
    const branch = likeliestBranch(issue.errors);
    // A union's own message is a hint for a value of the wrong form.
    const hint = issue.message.startsWith('Invalid') || typeof issue.input === 'object' ? '' : ` ${issue.message}`;
    if (branch) return describe(branch, path) + hint;
  }
  const where = path.map((key, i) =>
    i === 0 ? key : /^[a-z]\w*$/i.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return `${where.join('')} ${complaint(issue)}`;
}

/** The alternative of a union that the value came closest to: one whose type it has. */
function likeliestBranch(branches: Issue[][]): Issue | undefined {
  const distance = (issue: Issue): number => {
    if (issue.code === 'unrecognized_keys') return 1;
    if (issue.path.length > 0) return 0;
    if (issue.code === 'invalid_value') return typeof issue.input === 'string' ? 0 : 3;
    return issue.code === 'invalid_type' || issue.code === 'custom' ? 2 : 0;
  };
  const likeliest = branches.map((issues) => issues.find((each) => each.code === 'unrecognized_keys') ?? issues[0]);
  return likeliest.filter((issue) => issue !== undefined).sort((a, b) => distance(a) - distance(b))[0];
}

function complaint(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing.';
      if (issue.expected === 'int') return 'must be a whole number.';
      return `must be of type ${issue.expected === 'record' ? 'object' : issue.expected}, but it is ${typeName(issue.input)}.`;
    case 'invalid_value': {
      const names = issue.values.filter((value) => typeof value === 'string');
      const choices = `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
      if (typeof issue.input !== 'string' || names.length === 0) return `${choices}.`;
      return `${choices}, not "${issue.input}". ${nearest(issue.input, names)}`;
    }
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return 'must not be empty.';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
    case 'too_big':
      return `must be at most ${issue.maximum}.`;
    default:
      return issue.message;
  }
}
