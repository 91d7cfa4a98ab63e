import type { Path } from '../core/types.js';
import { type Passage, passage, type Role } from './passage.js';
import { type Fields, isFields, type Special, type StringReader } from './strings.js';

const ROLES = new Map<unknown, Role>([
  ['system', 'system'],
  ['developer', 'system'],
  ['assistant', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'context'],
  ['function', 'context'],
]);
const MEDIA_PART = /^(?:input_)?(?:image|audio|video|file)(?:_url)?$|^base64$/;
const MEDIA_DATA = /^(?:url|data|file_data|image|image_url)$/;
const CONTEXT_PART = /^(?:\w*tool[_-]result|document|search_result|function_call_output)$/;

/**
 * One passage for each message, in order, followed by one for each tool result or document nested in a message. The
 * last user message gets the role `prompt`; one that holds only tool results is no user message.
 */
export function readMessages(messages: readonly unknown[], path: Path, reader: StringReader): Passage[] {
  const nested: Passage[] = [];
  let last: Passage | undefined;

  const turns = messages.map((message, index) => {
    const turn = passage((isFields(message) && ROLES.get(message.role)) || 'user');
    const nestedBefore = nested.length;
    const special: Special = (value, at, into) => {
      if (at.length === path.length + 1) return false;
      if (into === turn && turn.role === 'assistant' && readAssistantPart(value, at, into, reader)) return true;
      if (!isFields(value)) return false;
      if (into === turn && turn.role !== 'context' && CONTEXT_PART.test(`${value.type}`)) {
        const context = passage('context');
        nested.push(context);
        reader.readFields(value, at, context, 'text', special);
        return true;
      }
      return readMedia(value, at, into, reader);
    };
    reader.read(message, [...path, index], turn, 'text', special);
    if (turn.role === 'user' && (nested.length === nestedBefore || turn.slots.some(({ kind }) => kind === 'text')))
      last = turn;
    return turn;
  });

  if (last) last.role = 'prompt';
  return [...turns, ...nested];
}

function readAssistantPart(value: unknown, path: Path, into: Passage, reader: StringReader): boolean {
  if (isArguments(path)) reader.readArguments(value, path, into);
  else if (isSigned(value)) reader.readFields(value, path, into, 'signed');
  else return false;
  return true;
}

export const isArguments = (path: Path): boolean => path.at(-1) === 'arguments' || path.at(-1) === 'input';

export const isSigned = (value: unknown): value is Fields =>
  isFields(value) &&
  /thinking|reasoning/.test(`${value.type}`) &&
  Boolean(value.signature ?? value.encrypted_content ?? value.data);

/** The data of an image, recording or file is reported as unscanned. Its other strings, such as a name, are read. */
function readMedia(part: Fields, path: Path, into: Passage, reader: StringReader): boolean {
  if (!MEDIA_PART.test(`${part.type}`)) return false;
  into.unscanned.push(path);
  reader.readFields(part, path, into, 'label', (value, at) => MEDIA_DATA.test(`${at.at(-1)}`) && !isFields(value));
  return true;
}
