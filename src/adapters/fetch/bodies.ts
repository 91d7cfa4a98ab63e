import { namesCoding } from '../../exchange/body-text.js';
import { BODY_HEADERS, HeldBytes } from '../../exchange/held-bytes.js';
import { tooLarge, unreadable } from '../../wire/body-error.js';

/** Reads a body, and stops as soon as it passes the limit. */
export async function readBytes(
  body: ReadableStream<Uint8Array>,
  limit: number,
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  const held = new HeldBytes(limit);
  const reader = body.getReader();
  // Not awaited: one half of a cloned body finishes cancelling only when the other half does.
  const cancel = (): void => void reader.cancel().catch(() => {});
  signal?.addEventListener('abort', cancel);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      // Some runtimes let a handler's stream carry strings.
      held.add(typeof next.value === 'string' ? new TextEncoder().encode(next.value) : next.value);
      if (held.isOverLimit) break;
    }
  } catch {
    signal?.throwIfAborted();
    throw unreadable('The body broke off before its end.');
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
  signal?.throwIfAborted();
  if (held.isOverLimit) throw tooLarge(limit);
  return held.join();
}

export function withoutBodyHeaders(headers: Headers): Headers {
  const copy = new Headers(headers);
  for (const name of BODY_HEADERS) copy.delete(name);
  return copy;
}

export const isEncoded = (headers: Headers): boolean => namesCoding(headers.get('content-encoding') ?? '');
