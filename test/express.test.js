import { Readable } from 'node:stream';
import compression from 'compression';
import express5 from 'express';
import express4 from 'express4';
import { describe, expect, test } from 'vitest';
import { guardExpress } from '../src/adapters/express/index.ts';
import { createGuard } from '../src/index.ts';
import { ATTACK, EMAIL, githubToken } from './support/samples.js';
import { jsonInit, listen } from './support/servers.js';

describe.each([
  [4, express4],
  [5, express5],
])('Express %i', (_, express) => {
  const token = githubToken();
  const showError = (error, _req, res, _next) => res.status(500).json({ code: error.code, message: error.message });
  const post = async (handlers, init = jsonInit({ message: 'Hi' })) =>
    fetch(
      await listen(
        express()
          .use(...handlers)
          .use(showError),
      ),
      init,
    );
  const guarded = (handler, options) => [express.json(), guardExpress(options), handler];

  test.each([
    ['send', (res) => res.send(`Key ${token}`)],
    ['end with an encoding', (res) => res.end(Buffer.from(`Key ${token}`).toString('hex'), 'hex')],
    ['pipe', (res) => Readable.from([...`Key ${token}`]).pipe(res)],
    ['writeHead with a length', (res) => res.writeHead(200, 'Fine', ['Content-Length', '44']).end(`Key ${token}`)],
    [
      'flushHeaders, and write with a callback',
      (res) => {
        res.flushHeaders();
        res.write(new TextEncoder().encode(`Key ${token.slice(0, 9)}`), () => res.end(token.slice(9)));
      },
    ],
  ])('a reply written by %s is scanned', async (_how, write) => {
    const reply = await post(guarded((_req, res) => write(res)));
    expect([await reply.text(), reply.headers.get('content-length'), reply.headers.get('etag')]).toEqual([
      'Key [API_KEY]',
      '13',
      null,
    ]);
  });

  test('an unchanged reply keeps its status and headers', async () => {
    const reply = await post(
      guarded((_req, res) => res.status(201).cookie('a', '1').cookie('b', '2').json({ ok: true })),
    );
    expect([reply.status, reply.headers.getSetCookie().length, await reply.text()]).toEqual([201, 2, '{"ok":true}']);
    expect(reply.headers.get('etag')).toBeTruthy();
    expect((await post(guarded((_req, res) => res.sendStatus(204)))).status).toBe(204);
  });

  test('the handler finds the verdict and the vault on res.locals', async () => {
    let state;
    const handler = (req, res) => {
      state = { ...res.locals.hedgerow, restored: res.locals.hedgerow.vault.restore(req.body.message) };
      res.end();
    };
    await post(guarded(handler), jsonInit({ message: EMAIL }));
    expect(state).toMatchObject({ action: 'redact', reports: [{ stage: 'prompt' }], restored: EMAIL });
  });

  test('compression works before the guard, and is named as the fault after it', async () => {
    const handler = (_req, res) => res.send(`Key ${token}`);
    const before = await post([compression({ threshold: 0 }), ...guarded(handler)]);
    expect([before.headers.get('content-encoding'), await before.text()]).toEqual(['gzip', 'Key [API_KEY]']);
    const after = await post(guarded([compression({ threshold: 0 }), handler]));
    expect([after.status, (await after.json()).error.message]).toEqual([
      502,
      expect.stringContaining('compression() before'),
    ]);
  });

  test('a body that no parser has read never reaches the handler', async () => {
    const handler = (_req, res) => res.send('reached');
    const missing = await post([guardExpress(), handler]);
    expect(await missing.json()).toEqual({
      code: 'missing_body_parser',
      message: expect.stringContaining('express.json()'),
    });
    expect((await post(guarded(handler), { method: 'POST', body: ATTACK })).status).toBe(415);
    expect(await (await post(guarded(handler), jsonInit({}))).text()).toBe('reached');
  });

  test('raw and form bodies are scanned', async () => {
    const options = { restore: false };
    const raw = [express.raw({ type: '*/*' }), guardExpress(options), (req, res) => res.send(req.body.toString('hex'))];
    expect(Buffer.from(await (await post(raw, jsonInit({ to: EMAIL }))).text(), 'hex').toString()).toBe(
      '{"to":"[EMAIL]"}',
    );
    const form = [express.urlencoded({ extended: true }), guardExpress(), (_req, res) => res.end()];
    expect((await post(form, { method: 'POST', body: new URLSearchParams({ q: ATTACK }) })).status).toBe(400);
  });

  test('files left beside the body are attachments', async () => {
    const upload = (req, _res, next) => next(void Object.assign(req, { file: { size: 1 } }));
    expect((await post([upload, ...guarded((_req, res) => res.end(), { attachments: 'block' })])).status).toBe(400);
  });

  test('an endless reply is refused at the limit', async () => {
    const handler = (_req, res) => {
      const timer = setInterval(() => res.write('word '.repeat(100)), 1);
      res.on('close', () => clearInterval(timer));
    };
    expect((await post(guarded(handler, { guard: { limits: { maxBodyBytes: 2000 } } }))).status).toBe(413);
  });

  test("a handler's error reaches the error handler, and a second reply is ignored", async () => {
    const failing = await post(
      guarded(() => {
        throw new Error(`bad key ${token}`);
      }),
    );
    expect([failing.status, await failing.json()]).toEqual([500, { message: 'bad key [API_KEY]' }]);
    const twice = await post(
      guarded((_req, res) => {
        res.send('first');
        res.status(500).send('a longer second');
      }),
    );
    expect([twice.status, await twice.text()]).toEqual([200, 'first']);
  });

  test('mounting the factory itself is explained', async () => {
    expect((await (await post([guardExpress])).json()).message).toContain('Write guardExpress()');
  });
});

test('misplaced and misspelt options throw', () => {
  expect(() => guardExpress({ policy: 'empty' })).toThrow('{ guard: { policy } }');
  expect(() => guardExpress(createGuard())).toThrow('{ guard }');
  expect(() => guardExpress({ selct: {} })).toThrow(/"selct".*"select"/);
  expect(() => guardExpress({ guard: { polcy: 'empty' } })).toThrow(/"polcy".*"policy"/);
});
