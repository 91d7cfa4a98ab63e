import { once } from 'node:events';
import { createServer } from 'node:http';
import express5 from 'express';
import express4 from 'express4';
import { onTestFinished } from 'vitest';
import { guardExpress } from '../../src/adapters/express/index.ts';
import { createGuardedFetch, guardHandler } from '../../src/adapters/fetch/index.ts';

/** Serves on loopback until the test ends, and returns the URL. */
export async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

async function relay(response, res) {
  res.writeHead(response.status, Object.fromEntries(response.headers));
  for await (const chunk of response.body ?? []) res.write(chunk);
  res.end();
}

const overExpress = (express) => async (options, model) => {
  const app = express();
  app.use(express.json({ limit: '50mb' }), express.text(), guardExpress(options));
  app.use(async (req, res) => relay(await model(req.body), res));
  const url = await listen(app);
  return (input, init) => fetch(url + new URL(input).pathname, init);
};

const bodyOf = (text, type) => (type?.includes('json') ? JSON.parse(text) : text);

/** Each adapter in front of `model`, which takes a parsed body and returns a Response. All give back a fetch. */
export const ADAPTERS = {
  'Express 4': overExpress(express4),
  'Express 5': overExpress(express5),
  guardHandler: async (options, model) => {
    const handler = guardHandler(
      async (request) => model(bodyOf(await request.text(), request.headers.get('content-type'))),
      options,
    );
    return (input, init) => handler(new Request(input, init));
  },
  createGuardedFetch: async (options, model) => {
    const url = await listen(async (req, res) => {
      const text = Buffer.concat(await req.toArray()).toString();
      await relay(await model(bodyOf(text, req.headers['content-type'])), res);
    });
    const guarded = createGuardedFetch(options);
    return (input, init) => guarded(url + new URL(input).pathname, init);
  },
};

/** Where tests address their requests. Each adapter above sends them to its own loopback server, or to none. */
export const BASE = 'http://127.0.0.1';

export const jsonInit = (body) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: typeof body === 'string' ? body : JSON.stringify(body),
});

export const completion = (message, choice = {}) =>
  Response.json({
    id: 'chatcmpl-1',
    object: 'chat.completion',
    model: 'stand-in',
    choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...message }, ...choice }],
  });

export const sse = (events) =>
  new Response(
    events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join(''),
    {
      headers: { 'content-type': 'text/event-stream' },
    },
  );

export const chunk = (delta, index = 0, finish_reason = null) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion.chunk',
  choices: [{ index, delta, finish_reason }],
});
