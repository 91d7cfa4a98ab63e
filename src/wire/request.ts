import { unreadable } from './body-error.js';
import { readMessages } from './messages.js';
import { type Passage, passage, type Role, textPassage } from './passage.js';
import { type Select, selectValues } from './select.js';
import { type Fields, isFields, type Special, type StringReader } from './strings.js';

export const FORMATS = ['openai-chat', 'generic'] as const;
export type Format = (typeof FORMATS)[number];

export interface RequestLayout {
  passages: Passage[];
  /** The body holds the whole conversation, so placeholders need not outlive the request. */
  hasHistory: boolean;
}

/** Finds the texts of a request body. */
export function readRequest(
  body: unknown,
  reader: StringReader,
  { format, select }: { format?: Format; select?: Select },
): RequestLayout {
  const selects = Boolean(select?.prompt ?? select?.history ?? select?.context);
  if (format !== 'generic' && !selects && isChatRequest(body))
    return { passages: readChat(body, reader), hasHistory: true };
  if (format === 'openai-chat')
    throw unreadable('The body is not a Chat Completions request: it needs a list of messages with roles.');
  if (typeof body === 'string' && !select?.prompt)
    return { passages: [textPassage('prompt', body)], hasHistory: false };
  return { passages: readOwnShape(body, reader, select ?? {}), hasHistory: false };
}

function isChatRequest(body: unknown): body is Fields & { messages: unknown[] } {
  return (
    isFields(body) &&
    Array.isArray(body.messages) &&
    body.messages.some((each) => isFields(each) && typeof each.role === 'string')
  );
}

function readChat(body: Fields & { messages: unknown[] }, reader: StringReader): Passage[] {
  const passages = readMessages(body.messages, ['messages'], reader);
  const places = new Map<unknown, Role>([
    ['system', 'system'],
    ['prediction', 'context'],
    ['tools', 'definition'],
    ['functions', 'definition'],
  ]);
  const extra = passage('extra');
  reader.readFields(body, [], extra, 'text', (value, path) => {
    const role = path.length === 1 ? places.get(path[0]) : undefined;
    if (!role) return path.length === 1 && path[0] === 'messages';
    const items =
      role === 'definition' && Array.isArray(value)
        ? value.map((item, i) => [item, [...path, i]] as const)
        : [[value, path] as const];
    for (const [item, at] of items) {
      const each = passage(role);
      reader.read(item, at, each);
      passages.push(each);
    }
    return true;
  });
  return [...passages, extra];
}

function readOwnShape(body: unknown, reader: StringReader, select: Select): Passage[] {
  const prompt = passage('prompt');
  const passages = [prompt];
  // Selections may overlap, and a string must be in one passage only. The first to take it has it.
  const taken = new Set<string>();
  const isTaken: Special = (value, path) => {
    if (typeof value !== 'string') return false;
    const key = JSON.stringify(path);
    return taken.has(key) || !taken.add(key);
  };

  const prompts = selectValues(body, select.prompt);
  if (select.prompt && prompts.length === 0)
    throw unreadable(`The body has nothing at ${[select.prompt].flat().join(' or ')}.`);
  for (const { value, path } of prompts) reader.read(value, path, prompt, 'text', isTaken);

  for (const role of ['user', 'context'] as const) {
    for (const { value, path } of selectValues(body, role === 'user' ? select.history : select.context)) {
      const each = passage(role);
      reader.read(value, path, each, 'text', isTaken);
      passages.push(each);
    }
  }
  if (!select.prompt) reader.read(body, [], prompt, 'text', taken.size > 0 ? isTaken : undefined);
  // Earlier turns come first, as they do in a list of messages.
  return [...passages.slice(1), prompt];
}
