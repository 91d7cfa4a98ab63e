import { mediaTypeOf } from '../../exchange/body-text.js';
import type { Decision, Exchange } from '../../exchange/exchange.js';
import { BODY_HEADERS, HeldBytes } from '../../exchange/held-bytes.js';
import type { Settings } from '../../exchange/options.js';
import { customRefusal } from '../../exchange/refusal.js';
import { tooLarge, unreadable } from '../../wire/body-error.js';
import { isEncoded, readBytes, withoutBodyHeaders } from './bodies.js';

export async function refusalResponse<R>(
  { report, refusal }: NonNullable<Decision<unknown>['refused']>,
  settings: Settings<R, Response>,
  request: R,
): Promise<Response> {
  return (await customRefusal(settings, report, request)) ?? Response.json(refusal.body, refusal);
}

/** Holds a reply whole, streamed or not, and gives back what may be shown of it. */
export async function checkResponse<R extends Request>(
  exchange: Exchange,
  response: Response,
  settings: Settings<R, Response>,
  request: R,
): Promise<Response> {
  if (!response.body) return response;
  const mediaType = mediaTypeOf(response.headers.get('content-type'));
  // A response that came from `fetch` has a URL, and its body is already decoded.
  const wasDecoded = isEncoded(response.headers) && (settings.side === 'client' || response.url !== '');
  const headers = new Headers(response.headers);
  if (wasDecoded) for (const name of BODY_HEADERS) headers.delete(name);

  const check = (bytes: Uint8Array): Promise<Decision<string>> | Decision<never> => {
    if (isEncoded(headers))
      return exchange.refuse(unreadable('The reply is compressed. Compress it outside the guard.'), true);
    return exchange.checkReply(bytes, mediaType, response.status);
  };
  if (exchange.monitor) return like(response, response.body.pipeThrough(watch(exchange, check)), headers);

  let bytes: Uint8Array<ArrayBuffer> | undefined;
  let decision: Decision<string>;
  try {
    bytes = await readBytes(response.body, exchange.maxBodyBytes, request.signal);
    decision = await check(bytes);
  } catch (error) {
    decision = exchange.refuseBody(error, true);
  }
  if (decision.refused) return refusalResponse(decision.refused, settings, request);
  if (decision.changed === undefined) return like(response, bytes, headers);
  return like(response, new TextEncoder().encode(decision.changed), withoutBodyHeaders(headers));
}

function like(
  { status, statusText, url, redirected }: Response,
  body: BodyInit | undefined,
  headers: Headers,
): Response {
  const response = new Response(body, { status, statusText, headers });
  return url ? Object.defineProperties(response, { url: { value: url }, redirected: { value: redirected } }) : response;
}

/** In monitor mode a reply flows through as it comes, and is scanned at its end. */
function watch(exchange: Exchange, check: (bytes: Uint8Array) => unknown): TransformStream<Uint8Array, Uint8Array> {
  const held = new HeldBytes(exchange.maxBodyBytes);
  return new TransformStream({
    transform(chunk, controller) {
      held.add(typeof chunk === 'string' ? new TextEncoder().encode(chunk) : chunk.slice());
      controller.enqueue(chunk);
    },
    async flush() {
      await (held.isOverLimit ? exchange.refuse(tooLarge(exchange.maxBodyBytes), true) : check(held.join()));
    },
  });
}
