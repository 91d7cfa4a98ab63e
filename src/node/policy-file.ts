import { HedgerowError } from '../core/errors.js';
import type { Policy } from '../policy/types.js';
import { hasDuplicateKeys } from '../wire/json-text.js';
import { readTextFile } from './read-text.js';

/** Reads a JSON policy. `createGuard` checks what it says. */
export async function readPolicyFile(path: string): Promise<Policy> {
  const text = await readTextFile(path);
  let policy: Policy;
  try {
    policy = JSON.parse(text);
  } catch (cause) {
    throw new HedgerowError('invalid_policy', `${path} is not valid JSON: ${(cause as Error).message}`, { cause });
  }
  if (hasDuplicateKeys(text, 64))
    throw new HedgerowError('invalid_policy', `${path} has the same key twice in one object.`);
  return policy;
}
