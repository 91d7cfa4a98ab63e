import type { Request } from 'express';
import { HedgerowError } from '../../core/errors.js';
import type { Path } from '../../core/types.js';
import { decodeUtf8, mediaTypeOf } from '../../exchange/body-text.js';
import type { Decision, Exchange } from '../../exchange/exchange.js';
import { tooLarge, unreadable } from '../../wire/body-error.js';
import { isFields } from '../../wire/strings.js';

const NO_PARSER =
  'guardExpress found a request body that nothing has parsed. Mount a body parser, such as express.json(), before it.';

/** Scans `request.body` and replaces it with its cleaned copy. Returns the refusal, if there is one. */
export async function checkRequest(exchange: Exchange, request: Request): Promise<Decision<unknown>['refused']> {
  const { refused, changed } = await decide(exchange, request);
  if (changed !== undefined) request.body = changed;
  return refused;
}

async function decide(exchange: Exchange, request: Request): Promise<Decision<unknown>> {
  const { body, headers } = request;
  const length = Number(headers['content-length'] ?? 0);
  const wasSent = length > 0 || headers['transfer-encoding'] !== undefined;
  // Where its parser passes over a body, Express 4 leaves {} and Express 5 leaves undefined.
  const isBlank = body === undefined || (isFields(body) && Object.keys(body).length === 0);
  if (isBlank && !wasSent) return {};
  if (body === undefined || (isBlank && !request.readableEnded)) {
    if ('body' in request) {
      return exchange.refuse(
        { code: 'unsupported_media_type', message: "No body parser took the request's Content-Type." },
        false,
      );
    }
    if (!exchange.monitor) throw new HedgerowError('missing_body_parser', NO_PARSER);
    return exchange.refuse({ code: 'missing_body_parser', message: NO_PARSER }, false);
  }
  if (
    length > exchange.maxBodyBytes ||
    ((length === 0 || headers['content-encoding']) && sizeOf(body) > exchange.maxBodyBytes)
  ) {
    return exchange.refuse(tooLarge(exchange.maxBodyBytes), false);
  }

  const mediaType = mediaTypeOf(headers['content-type']);
  if (typeof body === 'string') return exchange.checkText(body, '');
  if (!(body instanceof Uint8Array)) return exchange.checkValue(body, uploadsOf(request));
  const text = decodeUtf8(body);
  if (text === undefined) return exchange.refuse(unreadable('The body is not UTF-8 text.'), false);
  const { refused, changed } = await exchange.checkText(text, mediaType);
  return { refused, changed: changed === undefined ? undefined : Buffer.from(changed) };
}

/** Multer and its like leave files beside the body. */
function uploadsOf(request: Request & { file?: unknown; files?: unknown }): Path[] {
  const files = Object.keys(request.files ?? {}).map((key) => ['files', key]);
  return request.file ? [['file'], ...files] : files;
}

/** For a chunked or compressed body, whose length no header gives. */
function sizeOf(body: unknown): number {
  if (typeof body === 'string' || body instanceof Uint8Array) return Buffer.byteLength(body);
  try {
    return Buffer.byteLength(JSON.stringify(body));
  } catch {
    // Too deep to serialise, which the scan reports as such.
    return 0;
  }
}
