import type { Edit } from '../core/edits.js';
import type { Path } from '../core/types.js';
import { unreadable } from './body-error.js';
import { Changes, type ReplyLayout, WHOLE_VALUE } from './changes.js';
import { type Framing, joinStream, splitStream } from './event-lines.js';
import { hasDuplicateKeys, parseJson } from './json-text.js';
import { isAudio, isLogprobs, isStaleAfterEdit, isToolArguments, readToolCall } from './openai-reply.js';
import { passage, type Slot } from './passage.js';
import { isFields, type StringReader } from './strings.js';

/** Strings from many events that are scanned as one: the pieces of a text, or a label that each event repeats. */
interface Channel {
  kind: 'text' | 'label' | 'argument';
  pieces: Slot[];
}

/**
 * Reads a whole stream of events. The strings at one place in each event are pieces of one text, so they are scanned
 * joined, and the edits are shared out among them. A finding's path is the channel's number.
 */
export function readEvents(source: string, framing: Framing, reader: StringReader): ReplyLayout {
  const items = splitStream(source, framing);
  const output = passage('output');
  const stale: Path[] = [];
  const channels = new Map<string, Channel>();
  const add = (name: string, kind: Channel['kind'], piece: Slot): void => {
    const channel = channels.get(name) ?? { kind, pieces: [] };
    channels.set(name, channel);
    channel.pieces.push(piece);
  };

  for (const [index, item] of items.entries()) {
    const kind = 'event' in item ? item.event : undefined;
    for (const [field, text] of Object.entries(item)) {
      if (!text) continue;
      const value = field === 'data' && /^\s*["[{]/.test(text) ? parseJson(text) : undefined;
      if (value === undefined) {
        const isText = (field === 'data' && text !== '[DONE]') || field === 'raw';
        add(isText ? `${field} ${kind}` : `=${text}`, isText ? 'text' : 'label', {
          text,
          path: [index, field],
          kind: 'text',
        });
        continue;
      }
      if (hasDuplicateKeys(text, reader.maxDepth)) throw unreadable('An event of the reply has duplicate JSON keys.');
      const strings = passage('output');
      reader.read(value, [], strings, 'text', (member, path) => {
        if (isStaleAfterEdit(member, path)) stale.push([index, field, ...path]);
        if (isAudio(path) && output.unscanned.length === 0) output.unscanned.push(path);
        return isLogprobs(path) || isAudio(path);
      });
      for (const slot of strings.slots) {
        const inner = slot.path as Path;
        const piece = { ...slot, path: [index, field, ...(inner.length > 0 ? inner : [WHOLE_VALUE])] };
        if (slot.kind !== 'text') add(`=${slot.text}`, 'label', piece);
        else add(channelName(kind, value, inner), isToolArguments(inner) ? 'argument' : 'text', piece);
      }
    }
  }

  const all = [...channels.values()];
  const wholes = all.map(({ kind, pieces }) =>
    (kind === 'label' ? pieces.slice(0, 1) : pieces).map(({ text }) => text).join(''),
  );
  const passages = [output];
  for (const [i, { kind }] of all.entries()) {
    if (kind === 'argument') passages.push(readToolCall(wholes[i], [i], reader));
    else output.slots.push({ text: wholes[i] as string, path: [i], kind });
  }

  return {
    passages,
    rewrite(changes) {
      const inEvents = new Changes();
      for (const [i, { kind, pieces }] of all.entries()) {
        const change = changes.child(i);
        const whole = wholes[i] as string;
        if (!change) continue;
        const edits = change.edits ?? [{ start: 0, end: whole.length, text: change.apply(whole) }];
        if (kind === 'label') for (const piece of pieces) inEvents.edit(piece, edits);
        else shareOut(edits, pieces, inEvents);
      }
      for (const path of stale) inEvents.replace(path, null);
      return joinStream(inEvents.apply(items), framing);
    },
  };
}

/**
 * Events of different kinds carry different texts. Choices, tool calls and content blocks interleave, and each is
 * known by its `index`; in an app's own events an index may just count them.
 */
function channelName(kind: string | undefined, event: unknown, path: Path): string {
  const name: unknown[] = [kind];
  if (isFields(event)) name.push(event.type, event.output_index, event.content_index);
  if (isFields(event) && `${event.type}`.startsWith('content_block')) name.push(event.index);
  let value = event;
  for (const key of path) {
    value = (value as Record<string | number, unknown>)[key];
    name.push(typeof key === 'number' && isFields(value) ? (value.index ?? key) : key);
  }
  return JSON.stringify(name);
}

/** An edit's text goes into the piece where it starts, and the rest of its range is cut from the pieces after. */
function shareOut(edits: readonly Edit[], pieces: readonly Slot[], changes: Changes): void {
  let from = 0;
  let next = 0;
  for (const piece of pieces) {
    const to = from + piece.text.length;
    const own: Edit[] = [];
    for (let edit = edits[next]; edit && edit.start < to; edit = edits[++next]) {
      own.push({
        start: Math.max(edit.start - from, 0),
        end: Math.min(edit.end, to) - from,
        text: edit.start >= from ? edit.text : '',
      });
      if (edit.end > to) break;
    }
    changes.edit(piece, own);
    from = to;
  }
}
