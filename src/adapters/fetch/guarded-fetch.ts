import * as z from 'zod/mini';
import { HedgerowError } from '../../core/errors.js';
import type { ScanError } from '../../core/types.js';
import { callable } from '../../core/validate.js';
import { decodeUtf8 } from '../../exchange/body-text.js';
import { Exchange } from '../../exchange/exchange.js';
import { checkSettings, type HttpOptions } from '../../exchange/options.js';
import { parseJson } from '../../wire/json-text.js';
import { isFields } from '../../wire/strings.js';
import { checkResponse, refusalResponse } from './reply.js';
import { checkRequest } from './request.js';

export interface GuardedFetchOptions extends HttpOptions<Request, Response> {
  /** Default: the global fetch. */
  fetch?: typeof fetch;
  /** Hosts, with or without a port. Any other is refused, and redirects are not followed. */
  allowedHosts?: readonly string[];
  /** A request that names another model is refused. */
  allowedModels?: readonly string[];
}

const OWN_OPTIONS = {
  fetch: z.optional(callable),
  allowedHosts: z.optional(z.array(z.string())),
  allowedModels: z.optional(z.array(z.string())),
};

/**
 * A fetch to hand to a provider's SDK. It guards what is sent and what comes back.
 *
 * @example
 * const client = new OpenAI({ fetch: createGuardedFetch() });
 */
export function createGuardedFetch(options: GuardedFetchOptions = {}): typeof fetch {
  const settings = checkSettings(options, 'client', OWN_OPTIONS);
  // Taken now, so that the result can itself be installed as the global fetch.
  const { fetch: send = globalThis.fetch, allowedModels } = options;
  const hosts = options.allowedHosts?.map(normaliseHost);

  return async function guardedFetch(input, init) {
    const request = new Request(input, init);
    const { method, signal, url } = request;
    // `init` is passed on too, for what a Request does not keep, such as a dispatcher.
    const forward = async (changes: RequestInit): Promise<Response> => {
      const body = changes.body ?? (request.body && (await request.arrayBuffer()));
      return send(url, {
        ...init,
        method,
        signal,
        redirect: request.redirect,
        headers: request.headers,
        ...changes,
        body,
      });
    };
    if (await settings.skip?.(request)) return forward({});

    const exchange = await Exchange.open(settings, request, signal);
    const refuseIf = (error: ScanError | undefined) => error && exchange.refuse(error, false).refused;
    const byHost = refuseIf(checkHost(url, hosts));
    if (byHost) return refusalResponse(byHost, settings, request);
    const { refused, changed, bytes } = await checkRequest(exchange, request);
    const refusal = refused ?? refuseIf(allowedModels && (await checkModel(request, bytes, allowedModels)));
    if (refusal) return refusalResponse(refusal, settings, request);

    const response = await forward({
      body: bytes,
      ...changed,
      ...(hosts && !exchange.monitor && { redirect: 'manual' }),
    });
    return checkResponse(exchange, response, settings, request);
  };
}

/** Takes `https://API.example.com/v1` for `api.example.com`. */
function normaliseHost(entry: string): { hostname: string; port: string } {
  const url = entry.includes('://') ? entry : `any://${entry}`;
  if (!URL.canParse(url) || entry.includes('*') || !new URL(url).hostname) {
    throw new HedgerowError('invalid_option', `"${entry}" in allowedHosts is not a host, such as api.example.com.`);
  }
  const { hostname, port } = new URL(url);
  return { hostname: new URL(`http://${hostname}`).hostname, port };
}

function checkHost(url: string, hosts: readonly ReturnType<typeof normaliseHost>[] | undefined): ScanError | undefined {
  const { hostname, port, protocol } = new URL(url);
  const actualPort = port || (protocol === 'https:' ? '443' : '80');
  if (!hosts || hosts.some((host) => host.hostname === hostname && (host.port === '' || host.port === actualPort)))
    return undefined;
  return { code: 'host_not_allowed', message: 'The host is not in allowedHosts.' };
}

/** Providers take the model from a field of the body, or from the path. */
async function checkModel(
  request: Request,
  bytes: Uint8Array | undefined,
  allowed: readonly string[],
): Promise<ScanError | undefined> {
  const body = bytes && parseJson(decodeUtf8(bytes) ?? '');
  const form =
    bytes && body === undefined
      ? await request
          .clone()
          .formData()
          .catch(() => undefined)
      : undefined;
  const inPath =
    request.method === 'POST'
      ? /\/(?:models|deployments)\/([^/:]+)/.exec(new URL(request.url).pathname)?.[1]
      : undefined;
  const named = [isFields(body) ? body.model : undefined, inPath, ...(form?.getAll('model') ?? [])];
  if (named.every((model) => model === undefined || allowed.includes(model as string))) return undefined;
  return { code: 'model_not_allowed', message: 'The model is not in allowedModels.' };
}
