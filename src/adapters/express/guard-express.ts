import type { Request, RequestHandler, Response } from 'express';
import { HedgerowError } from '../../core/errors.js';
import { mediaTypeOf, namesCoding } from '../../exchange/body-text.js';
import { type Decision, Exchange } from '../../exchange/exchange.js';
import { checkSettings, type HttpOptions } from '../../exchange/options.js';
import { customRefusal } from '../../exchange/refusal.js';
import { tooLarge, unreadable } from '../../wire/body-error.js';
import { holdResponse, type Replacement } from './hold-response.js';
import { checkRequest } from './request.js';

/**
 * Express middleware. Mount it on chat routes, after the body parser. It leaves `{ action, reports, vault }` on
 * `res.locals.hedgerow`.
 *
 * @example
 * app.post('/chat', express.json(), guardExpress(), chatHandler);
 */
export function guardExpress<R extends Request = Request>(
  options: HttpOptions<R, { status: number; body: unknown }> = {},
): RequestHandler {
  if (Object(options).socket && Object(options).headers) {
    throw new HedgerowError('invalid_option', 'guardExpress was mounted without being called. Write guardExpress().');
  }
  const settings = checkSettings(options, 'server');

  async function replacementFor({ refused, changed }: Decision<string>, request: R): Promise<Replacement | undefined> {
    if (!refused) return changed === undefined ? undefined : { body: changed };
    const { status, body } = (await customRefusal(settings, refused.report, request)) ?? refused.refusal;
    const type = typeof body === 'string' ? 'text/plain' : 'application/json';
    const headers = { ...refused.refusal.headers, 'content-type': `${type}; charset=utf-8` };
    return { status, headers, body: typeof body === 'string' ? body : (JSON.stringify(body) ?? '') };
  }

  /** Resolves to true if the request may go on to the handler. */
  async function guard(request: R, response: Response): Promise<boolean> {
    if (await settings.skip?.(request)) return true;
    const exchange = await Exchange.open(settings, request);
    response.locals.hedgerow = exchange.state;

    const refusal = await replacementFor({ refused: await checkRequest(exchange, request) }, request);
    if (refusal) {
      response
        .status(refusal.status as number)
        .set(refusal.headers)
        .end(refusal.body);
      return false;
    }

    const checkReply = (bytes: Uint8Array | undefined): Promise<Decision<string>> | Decision<never> => {
      if (!bytes) return exchange.refuse(tooLarge(exchange.maxBodyBytes), true);
      if (namesCoding(`${response.getHeader('content-encoding') ?? ''}`)) {
        return exchange.refuse(unreadable('The reply is compressed. Mount compression() before guardExpress().'), true);
      }
      return exchange.checkReply(
        bytes,
        mediaTypeOf(`${response.getHeader('content-type') ?? ''}`),
        response.statusCode,
      );
    };
    holdResponse(response, {
      limit: exchange.maxBodyBytes,
      passThrough: exchange.monitor,
      check: async (bytes) => replacementFor(await checkReply(bytes), request),
    });
    return true;
  }

  return function hedgerow(request, response, next) {
    // Express 4 does not catch a rejected promise.
    guard(request as R, response).then((proceed) => proceed && next(), next);
  };
}
