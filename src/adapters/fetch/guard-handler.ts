import { HedgerowError, typeName } from '../../core/errors.js';
import { Exchange } from '../../exchange/exchange.js';
import { checkSettings, type HttpOptions } from '../../exchange/options.js';
import { checkResponse, refusalResponse } from './reply.js';
import { checkRequest } from './request.js';

/**
 * Server middleware for a Fetch-style handler: Next.js, Workers, Deno and Bun.
 *
 * @example
 * export const POST = guardHandler(async (request) => Response.json(await chat(await request.json())));
 */
export function guardHandler<R extends Request, Rest extends unknown[]>(
  handler: (request: R, ...rest: Rest) => Response | Promise<Response>,
  options: HttpOptions<R, Response> = {},
): (request: R, ...rest: Rest) => Promise<Response> {
  if (typeof handler !== 'function') {
    throw new HedgerowError(
      'invalid_option',
      `guardHandler's first argument must be the handler, but it is ${typeName(handler)}.`,
    );
  }
  const settings = checkSettings(options, 'server');

  return async function guardedHandler(request, ...rest) {
    if (await settings.skip?.(request)) return handler(request, ...rest);
    const exchange = await Exchange.open(settings, request, request.signal);
    const { refused, changed } = await checkRequest(exchange, request);
    if (refused) return refusalResponse(refused, settings, request);
    const response = await handler(changed ? withBody(request, changed) : request, ...rest);
    return checkResponse(exchange, response, settings, request);
  };
}

/** A request of the same class, such as NextRequest, with whatever a router has put on it. */
function withBody<R extends Request>(request: R, init: RequestInit): R {
  const copy = new (request.constructor as new (input: Request, init: RequestInit) => R)(request, init);
  for (const key of Object.keys(request) as (keyof R)[]) if (!(key in copy)) copy[key] = request[key];
  return copy;
}
