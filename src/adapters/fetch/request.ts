import { HedgerowError } from '../../core/errors.js';
import { decodeUtf8, mediaTypeOf } from '../../exchange/body-text.js';
import type { Decision, Exchange } from '../../exchange/exchange.js';
import { unreadable } from '../../wire/body-error.js';
import { parseJson } from '../../wire/json-text.js';
import { isEncoded, readBytes, withoutBodyHeaders } from './bodies.js';
import { checkForm, FORM_TYPES } from './forms.js';

export interface CheckedRequest extends Decision<{ body: BodyInit; headers: Headers }> {
  /** The body as it came, if it could be read. */
  bytes?: Uint8Array<ArrayBuffer>;
}

/** Scans a request's body. It reads a clone, so the request itself can still be passed on. */
export async function checkRequest(exchange: Exchange, request: Request): Promise<CheckedRequest> {
  if (!request.body) return {};
  if (request.bodyUsed)
    throw new HedgerowError(
      'invalid_input',
      'The request body was read before the guard saw it. Read request.clone().',
    );
  try {
    if (isEncoded(request.headers)) throw unreadable('The body has a Content-Encoding, so it cannot be read.');
    const bytes = await readBytes(
      request.clone().body as ReadableStream<Uint8Array>,
      exchange.maxBodyBytes,
      request.signal,
    );
    return bytes.length === 0 ? { bytes } : { ...(await checkBytes(exchange, bytes, request.headers)), bytes };
  } catch (error) {
    return exchange.refuseBody(error, false);
  }
}

async function checkBytes(
  exchange: Exchange,
  bytes: Uint8Array<ArrayBuffer>,
  original: Headers,
): Promise<CheckedRequest> {
  const contentType = original.get('content-type') ?? '';
  const mediaType = mediaTypeOf(contentType);
  const headers = withoutBodyHeaders(original);
  const text = decodeUtf8(bytes);
  const claimsForm = FORM_TYPES.includes(mediaType);

  if (claimsForm && (text === undefined ? mediaType === FORM_TYPES[0] : parseJson(text) === undefined)) {
    const { refused, changed } = await checkForm(exchange, bytes, contentType);
    headers.delete('content-type');
    return { refused, changed: changed ? { body: changed, headers } : undefined };
  }
  if (text === undefined) throw unreadable('The body is not UTF-8 text. Send files as multipart/form-data.');

  const { refused, changed } = await exchange.checkText(text, mediaType);
  // JSON that claims to be a form, as `curl -d` sends it, must not be readable as a form that nobody scanned.
  const relabel = claimsForm && !exchange.monitor;
  if (relabel) headers.set('content-type', 'application/json');
  return {
    refused,
    changed:
      changed !== undefined || relabel ? { body: new TextEncoder().encode(changed ?? text), headers } : undefined,
  };
}
