import { expectString, HedgerowError, typeName } from '../core/errors.js';
import { nearest } from '../core/validate.js';
import type { OutputOptions } from './types.js';

const KEYS = [
  'signal',
  'vault',
  'requestId',
  'metadata',
  'stage',
  'systemPrompt',
  'restore',
  'systemRole',
  'prompt',
  'context',
  'chat',
];
/** What a caller may say about a text, which no check reads. */
const DESCRIPTIVE = ['source', 'sources', 'task', 'tools'];

/** A misspelt option would change what is scanned in silence. This runs on every call, so it uses no schema. */
export function checkScanOptions(options: OutputOptions): void {
  if (typeof options !== 'object')
    throw new HedgerowError('invalid_option', `A scan's options must be an object, but they are ${typeName(options)}.`);
  for (const key in options) {
    if (options[key as keyof OutputOptions] === undefined || KEYS.includes(key) || DESCRIPTIVE.includes(key)) continue;
    throw new HedgerowError('invalid_option', `A scan has no option "${key}". ${nearest(key, KEYS)}`);
  }
  if (options.systemPrompt !== undefined) expectString(options.systemPrompt, 'systemPrompt');
}
