import type { Path } from '../core/types.js';
import { unreadable } from './body-error.js';
import type { ReplyLayout } from './changes.js';
import { framingOf } from './event-lines.js';
import { readEvents } from './events.js';
import { hasDuplicateKeys, parseJson } from './json-text.js';
import { isSigned } from './messages.js';
import { isAudio, isLogprobs, isStaleAfterEdit, isToolArguments, readToolCall } from './openai-reply.js';
import { passage, textPassage } from './passage.js';
import { type Select, selectValues } from './select.js';
import type { Special, StringReader } from './strings.js';

export interface ReplyHead {
  mediaType: string;
  status: number;
}

/** Finds the texts of a whole reply: JSON, a held stream of events, or text. */
export function readReply(
  source: string,
  { mediaType, status }: ReplyHead,
  reader: StringReader,
  select?: Select,
): ReplyLayout {
  const isJson = mediaType.endsWith('json');
  const value = isJson || /^\s*[[{]/.test(source) ? parseJson(source) : undefined;
  const framing = value === undefined ? framingOf(source, mediaType) : undefined;
  if (framing) return readEvents(source, framing, reader);
  // A gateway's error page may claim to be JSON. Its status tells the client whether to try again, and must survive.
  if (value === undefined && isJson && status < 400) throw unreadable('The reply is not valid JSON.');
  if (value === undefined)
    return { passages: [textPassage('output', source)], rewrite: (changes) => changes.apply(source) };
  if (hasDuplicateKeys(source, reader.maxDepth)) throw unreadable('The reply has duplicate JSON keys.');

  const output = passage('output');
  const passages = [output];
  const stale: Path[] = [];
  const special: Special = (member, path) => {
    if (isStaleAfterEdit(member, path)) stale.push(path);
    if (isLogprobs(path)) return true;
    if (isAudio(path)) output.unscanned.push(path);
    else if (isSigned(member)) reader.readFields(member, path, output, 'signed');
    else if (isToolArguments(path)) passages.push(readToolCall(member, path, reader));
    else return false;
    return true;
  };
  // A reply without the selected fields, such as an error, is scanned whole.
  const selected = selectValues(value, select?.reply);
  for (const each of selected.length > 0 ? selected : [{ value, path: [] }])
    reader.read(each.value, each.path, output, 'text', special);

  return {
    passages,
    rewrite(changes) {
      for (const path of stale) changes.replace(path, null);
      return typeof value === 'string' ? JSON.stringify(changes.apply(value)) : changes.apply(source);
    },
  };
}
