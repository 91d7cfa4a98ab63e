/** The places in a Chat Completions reply, whole or streamed, that are not plain text. */
import type { Path } from '../core/types.js';
import { isArguments } from './messages.js';
import { type Passage, passage } from './passage.js';
import type { StringReader } from './strings.js';

const inChoice = (path: Path, depth: number, key: string): boolean =>
  path[0] === 'choices' && path.length === depth && path.at(-1) === key;

/** They spell the text out a second time, in pieces too small to scan. */
export const isLogprobs = (path: Path): boolean => inChoice(path, 3, 'logprobs');

export const isAudio = (path: Path): boolean => inChoice(path, 5, 'data') && path[3] === 'audio';

export const isToolArguments = (path: Path): boolean =>
  isArguments(path) && (path.includes('tool_calls') || path.includes('function_call'));

/** What repeats the text, or points into it by offset, is dropped when the text changes. */
export function isStaleAfterEdit(value: unknown, path: Path): boolean {
  return isLogprobs(path) || (inChoice(path, 4, 'annotations') && Array.isArray(value) && value.length > 0);
}

export function readToolCall(value: unknown, path: Path, reader: StringReader): Passage {
  const call = passage('tool_call');
  reader.readArguments(value, path, call);
  return call;
}
