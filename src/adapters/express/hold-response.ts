import type { OutgoingHttpHeader, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { BODY_HEADERS, HeldBytes } from '../../exchange/held-bytes.js';

/** What to send in place of the handler's body. A refusal has a status and headers too. */
export interface Replacement {
  body: string;
  status?: number;
  headers?: Record<string, string>;
}

interface HoldOptions {
  limit: number;
  /** Send everything as it is written, and only look at it afterwards. */
  passThrough: boolean;
  /** `bytes` is undefined if the body passed the limit. */
  check(bytes: Uint8Array | undefined): Promise<Replacement | undefined>;
}

type Callback = (error?: Error | null) => void;

/**
 * Holds back all that is written to a response until it ends, and then sends what `check` allows. `json`, `send` and
 * `pipe` all come down to `writeHead`, `write` and `end`.
 */
export function holdResponse(response: ServerResponse, { limit, passThrough, check }: HoldOptions): void {
  const { write, end, writeHead, flushHeaders } = response;
  const held = new HeldBytes(limit);
  let state: 'open' | 'checking' | 'sending' | 'sent' = 'open';
  /** The status and headers as they were when the handler believed that they went. Later changes are too late. */
  let head: { status: number; headers: Map<string, OutgoingHttpHeader | undefined> } | undefined;
  const start = (): void => {
    head ??= { status: response.statusCode, headers: new Map(Object.entries(response.getHeaders())) };
  };
  const restoreHead = (): void => {
    if (!head || Reflect.get(Object.getPrototypeOf(response), 'headersSent', response)) return;
    response.statusCode = head.status;
    for (const name of response.getHeaderNames()) if (!head.headers.has(name)) response.removeHeader(name);
    for (const [name, value] of head.headers)
      if (value !== undefined && response.getHeader(name) !== value) response.setHeader(name, value);
  };

  const take = (args: readonly unknown[]): Callback | undefined => {
    const [chunk, encoding] = args;
    if (state === 'open' && chunk !== undefined && chunk !== null && typeof chunk !== 'function') {
      // Copied, since the handler may reuse its buffer.
      held.add(
        typeof chunk === 'string'
          ? Buffer.from(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8')
          : Buffer.from(chunk as Uint8Array),
      );
    }
    start();
    return args.find((arg): arg is Callback => typeof arg === 'function');
  };

  const finish = (endArgs: readonly unknown[], callback?: Callback): void => {
    state = 'checking';
    const bytes = held.isOverLimit ? undefined : held.join();
    restoreHead();
    check(bytes)
      .then((replacement) => {
        state = 'sending';
        restoreHead();
        if (passThrough) Reflect.apply(end, response, endArgs);
        else Reflect.apply(end, response, [replacement ? replace(response, replacement) : bytes, callback]);
        state = 'sent';
      })
      // Nothing that was not checked may be sent, and there is nobody left to tell.
      .catch((error) => response.destroy(error));
  };

  response.write = (...args: unknown[]): boolean => {
    if (state === 'sending') return Reflect.apply(write, response, args);
    const callback = take(args);
    if (passThrough && state === 'open') return Reflect.apply(write, response, args);
    if (callback) process.nextTick(callback);
    if (state === 'open' && held.isOverLimit) finish([]);
    return true;
  };

  response.end = (...args: unknown[]): ServerResponse => {
    const callback = take(args);
    if (state === 'open') finish(args, callback);
    else if (callback) process.nextTick(callback);
    return response;
  };

  // Handlers and error handlers ask these before they write again.
  const answer = (name: 'headersSent' | 'writableEnded', early: () => boolean): void => {
    const get = (): boolean =>
      (state !== 'sending' && early()) || Reflect.get(Object.getPrototypeOf(response), name, response);
    Object.defineProperty(response, name, { configurable: true, get });
  };
  answer('headersSent', () => head !== undefined);
  answer('writableEnded', () => state !== 'open');
  if (passThrough) return;

  response.writeHead = (status: number, ...rest: unknown[]): ServerResponse => {
    if (state === 'sending' || state === 'sent') return Reflect.apply(writeHead, response, [status, ...rest]);
    response.statusCode = status;
    if (typeof rest[0] === 'string') response.statusMessage = rest.shift() as string;
    setHeaders(response, (rest[0] ?? rest[1]) as OutgoingHttpHeaders | OutgoingHttpHeader[] | undefined);
    start();
    return response;
  };

  response.flushHeaders = (): void => {
    if (state === 'sending') flushHeaders.call(response);
    else start();
  };
}

function setHeaders(response: ServerResponse, headers: OutgoingHttpHeaders | OutgoingHttpHeader[] | undefined): void {
  if (!Array.isArray(headers)) {
    for (const [name, value] of Object.entries(headers ?? {})) if (value !== undefined) response.setHeader(name, value);
    return;
  }
  const flat = (Array.isArray(headers[0]) ? headers.flat() : headers) as string[];
  for (let i = 0; i < flat.length; i += 2) response.removeHeader(flat[i] as string);
  for (let i = 0; i < flat.length; i += 2) response.appendHeader(flat[i] as string, flat[i + 1] as string);
}

function replace(response: ServerResponse, { body, status, headers }: Replacement): Buffer {
  const bytes = Buffer.from(body);
  for (const name of BODY_HEADERS) response.removeHeader(name);
  if (status !== undefined) {
    for (const name of ['content-range', 'content-disposition', 'last-modified']) response.removeHeader(name);
    response.statusCode = status;
    response.statusMessage = '';
  }
  setHeaders(response, { ...headers, 'content-length': bytes.length });
  return bytes;
}
