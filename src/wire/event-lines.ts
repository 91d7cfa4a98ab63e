import { createParser } from 'eventsource-parser';
import { parseJson } from './json-text.js';
import { isFields } from './strings.js';

/** One event or line of a stream. `raw` is a comment, or a line that belongs to no event. */
export type StreamItem = { data: string; event?: string; id?: string } | { raw: string };
export type Framing = 'sse' | 'lines';

/** Clients read a stream as one whatever type it claims, so its body is asked too. */
export function framingOf(source: string, mediaType: string): Framing | undefined {
  if (mediaType === 'text/event-stream' || /^(?::.*\r?\n\s*)?(?:data|event):.*\r?\n(?:\r?\n|data:|id:)/.test(source))
    return 'sse';
  if (/(?:nd-?json|jsonl|json-?lines)$/.test(mediaType)) return 'lines';
  const isRecord = (line: string): boolean => line.trim() === '' || isFields(parseJson(line));
  return source.startsWith('{') && source.split('\n').every(isRecord) ? 'lines' : undefined;
}

export function splitStream(source: string, framing: Framing): StreamItem[] {
  if (framing === 'lines') return source.split('\n').map((data) => ({ data }));
  const items: StreamItem[] = [];
  const parser = createParser({
    onEvent: ({ event, id, data }) => items.push({ event, id, data }),
    onComment: (comment) => items.push({ raw: `: ${comment}` }),
    onRetry: (retry) => items.push({ raw: `retry: ${retry}` }),
    onError: ({ line }) => items.push({ raw: line ?? '' }),
  });
  // A stream that was cut short lacks its last blank line.
  parser.feed(`${source}\n\n`);
  return items;
}

export function joinStream(items: readonly StreamItem[], framing: Framing): string {
  if (framing === 'lines') return items.map((item) => ('data' in item ? item.data : item.raw)).join('\n');
  const field = (name: string, value: string | undefined): string =>
    value === undefined ? '' : `${name}: ${value.replaceAll('\n', `\n${name}: `)}\n`;
  return items
    .map((item) =>
      'raw' in item
        ? `${item.raw}\n\n`
        : `${field('event', item.event)}${field('id', item.id)}${field('data', item.data)}\n`,
    )
    .join('');
}
