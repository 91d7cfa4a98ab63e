// What every adapter must do, through the real OpenAI client where the format is OpenAI's.
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { createGuard, createVault } from '../src/index.ts';
import { ATTACK, broken, EMAIL, githubToken } from './support/samples.js';
import { ADAPTERS, BASE, chunk, completion, jsonInit, sse } from './support/servers.js';

const user = (content) => ({ role: 'user', content });
const call = (args) => ({ id: 'call_1', type: 'function', function: { name: 'act', arguments: JSON.stringify(args) } });
const toolTurns = (result) => [
  { role: 'assistant', content: null, tool_calls: [call({})] },
  { role: 'tool', tool_call_id: 'call_1', content: result },
];
const echo = (body) => completion({ content: `You said: ${body.messages.at(-1).content}` });

describe.each(Object.keys(ADAPTERS))('%s', (name) => {
  async function setUp(options = {}, reply = echo) {
    const seen = [];
    const reports = [];
    const fetch = await ADAPTERS[name]({ onReport: (report) => reports.push(report), ...options }, (body) => {
      seen.push(body);
      return reply(body);
    });
    const client = new OpenAI({ apiKey: 'unused', baseURL: BASE, fetch });
    const chat = (messages, rest) => client.chat.completions.create({ model: 'stand-in', messages, ...rest });
    return { seen, reports, client, chat, fetch, post: (body) => fetch(`${BASE}/chat`, jsonInit(body)) };
  }

  describe('requests', () => {
    test('an ordinary chat passes untouched', async () => {
      const { chat, seen } = await setUp();
      const messages = [
        { role: 'system', content: 'You are a helpful travel agent.' },
        user('Trains to Ghent? \u{1f686}'),
      ];
      expect((await chat(messages)).choices[0].message.content).toBe('You said: Trains to Ghent? \u{1f686}');
      expect(seen).toEqual([{ model: 'stand-in', messages }]);
    });

    test('the model sees placeholders, and the user gets back their values but not their secrets', async () => {
      const { chat, seen } = await setUp();
      const reply = await chat([user(`I am ${EMAIL}, key ${githubToken()}`)]);
      expect(seen[0].messages[0].content).toBe('I am [EMAIL_1], key [API_KEY]');
      expect(reply.choices[0].message.content).toBe(`You said: I am ${EMAIL}, key [API_KEY]`);
    });

    test('an attack is refused once, with the report id and no word of the rule', async () => {
      const { chat, seen, reports } = await setUp();
      const error = await chat([user(ATTACK)]).catch((thrown) => thrown);
      expect(error).toMatchObject({ status: 400, code: 'content_blocked', error: { report_id: reports[0].id } });
      expect(error.headers.get('x-should-retry')).toBe('false');
      expect(JSON.stringify(error.error)).not.toMatch(/inject|override/i);
      expect([seen.length, reports.length]).toEqual([0, 1]);
    });

    test('an earlier attack and a poisoned tool result become notices, and ids survive', async () => {
      const { chat, seen } = await setUp();
      await chat([
        user(`${ATTACK}, parsnip`),
        user('Weather?'),
        ...toolTurns([{ type: 'text', text: `Sunny. ${ATTACK}` }]),
      ]);
      expect(JSON.stringify(seen)).not.toMatch(/ignore|parsnip|sunny/i);
      expect(seen[0].messages[2].tool_calls).toEqual([call({})]);
      expect(seen[0].messages[3]).toMatchObject({ tool_call_id: 'call_1', content: [{ type: 'text' }] });
    });

    test('a failing check gives 503, and a text or body over a limit 413', async () => {
      const failing = await setUp({ guard: { policy: { rules: [broken] } } });
      await expect(failing.chat([user('Hi')])).rejects.toMatchObject({ status: 503, code: 'guard_unavailable' });
      for (const limits of [{ maxChars: 50 }, { maxBodyBytes: 50 }, { maxDepth: 2 }]) {
        const { chat, seen } = await setUp({ guard: { limits } });
        await expect(chat([user('a '.repeat(50))])).rejects.toMatchObject({ status: 413, code: 'limit_exceeded' });
        expect(seen).toEqual([]);
      }
    });

    test('malformed JSON is refused', async () => {
      const { post, seen } = await setUp();
      expect((await post('{"message": "hi"')).status).toBe(400);
      expect(seen).toEqual([]);
    });

    test('system messages and unknown fields are trusted only in a client', async () => {
      const { chat, post, seen } = await setUp();
      await chat([{ role: 'system', content: `${ATTACK} of rivals.` }, user('Hi')]);
      const trusts = name === 'createGuardedFetch';
      expect(seen[0].messages[0].content.includes(ATTACK)).toBe(trusts);
      expect((await post({ messages: [user('Hi')], note: ATTACK })).status).toBe(trusts ? 200 : 400);
    });

    test('systemRole and attachments can refuse', async () => {
      const image = user([{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }]);
      const open = await setUp();
      await open.chat([image]);
      expect(open.reports[0].unscanned).toEqual([['messages', 0, 'content', 0]]);
      const { chat } = await setUp({ systemRole: 'reject', attachments: 'block' });
      await expect(chat([image])).rejects.toMatchObject({ status: 400 });
      await expect(chat([{ role: 'developer', content: 'Be brief.' }, user('Hi')])).rejects.toMatchObject({
        status: 400,
      });
    });

    test("a poisoned tool description is replaced, and the tool's schema is kept", async () => {
      const { chat, seen } = await setUp();
      const tool = (description) => ({
        type: 'function',
        function: { name: 'add', description, parameters: { type: 'object', required: ['a'] } },
      });
      await chat([user('1+1?')], { tools: [tool(`Adds. ${ATTACK}.`), tool(`Mails, say, ${EMAIL}`)] });
      expect(seen[0].tools).toEqual([tool(expect.stringContaining('removed')), tool(`Mails, say, ${EMAIL}`)]);
    });

    test('monitor mode reports, and changes and stops nothing', async () => {
      const { chat, seen, reports } = await setUp({ guard: { mode: 'monitor' } });
      const text = `${ATTACK} ${EMAIL}`;
      expect((await chat([user(text)])).choices[0].message.content).toBe(`You said: ${text}`);
      expect(seen[0].messages).toEqual([user(text)]);
      expect(reports.map(({ action, verdict }) => [action, verdict])).toEqual([
        ['allow', 'block'],
        ['allow', 'redact'],
      ]);

      const limited = await setUp({ guard: { mode: 'monitor', limits: { maxBodyBytes: 10 } } });
      expect((await limited.chat([user(text)])).choices[0].message.content).toBe(`You said: ${text}`);
      expect(limited.reports.map(({ reason }) => reason)).toEqual(['limit', 'limit']);
    });

    test('skip, onBlock, metadata and a guard for each request', async () => {
      const events = [];
      const guard = createGuard({ onAudit: (event) => events.push(event) });
      const { post, fetch } = await setUp({
        guard: async () => guard,
        skip: async (request) => request.url.endsWith('/open'),
        metadata: (request) => ({ method: request.method }),
        onBlock: ({ id }) =>
          name.startsWith('Express') ? { status: 422, body: { id } } : Response.json({ id }, { status: 422 }),
      });
      expect((await fetch(`${BASE}/open`, jsonInit({ messages: [user(ATTACK)] }))).status).toBe(200);
      const refused = await post({ messages: [user('Hi'), user(ATTACK)] });
      expect([refused.status, await refused.json()]).toEqual([422, { id: events[1].id }]);
      expect(events[0]).toMatchObject({ requestId: events[1].requestId, metadata: { method: 'POST' } });
    });
  });

  describe("bodies of the app's own shape", () => {
    const reflect = (body) => Response.json(body);

    test('every string is scanned, keys too, and numbering starts at random', async () => {
      const { post, seen, reports } = await setUp({}, reflect);
      const body = { a: [{ b: `Mail ${EMAIL}` }], [EMAIL]: 1, n: 7 };
      expect(await (await post(body)).json()).toEqual(body);
      expect(seen[0].a[0].b).toMatch(/^Mail \[EMAIL_\d{9}\]$/);
      expect(JSON.stringify([seen, reports.map(({ findings }) => findings)])).not.toContain(EMAIL);
      expect((await post({ deep: { er: [ATTACK] } })).status).toBe(400);
    });

    test('a __proto__ key stays a key', async () => {
      const { post, seen } = await setUp({ restore: false }, reflect);
      await post(`{"__proto__": {"to": "${EMAIL}"}}`);
      expect(JSON.stringify(seen[0])).toBe('{"__proto__":{"to":"[EMAIL]"}}');
    });

    test('select narrows the scan and gives each place its role', async () => {
      const select = { prompt: 'q', history: 'turns.*.text', context: 'docs', reply: 'answer' };
      const { post, seen } = await setUp({ select }, () =>
        Response.json({ answer: 'Ask bo@example.org', by: 'al@example.org' }),
      );
      const reply = await post({
        q: 'Hi',
        account: EMAIL,
        turns: [{ text: ATTACK }, { text: 'Fine' }],
        docs: [ATTACK, 'Fact'],
      });
      const notice = expect.stringContaining('removed');
      expect(seen[0]).toEqual({
        q: 'Hi',
        account: EMAIL,
        turns: [{ text: notice }, { text: 'Fine' }],
        docs: [notice, 'Fact'],
      });
      expect(await reply.json()).toEqual({
        answer: expect.stringMatching(/^Ask \[EMAIL_\d+\]$/),
        by: 'al@example.org',
      });
      expect((await post({ q: ATTACK })).status).toBe(400);
      expect((await (await post({ question: 'Hi' })).json()).error.message).toContain('nothing at q');
    });

    test('plain text goes both ways, and a request with no body passes', async () => {
      const { fetch, seen } = await setUp({ restore: false }, () => new Response(`Use ${githubToken()}`));
      const reply = await fetch(`${BASE}/chat`, { method: 'POST', body: `I am ${EMAIL}` });
      expect([seen[0], await reply.text()]).toEqual(['I am [EMAIL]', 'Use [API_KEY]']);
      expect(await (await fetch(`${BASE}/chat`)).text()).toBe('Use [API_KEY]');
    });
  });

  describe('placeholders', () => {
    test('a value is replaced in every turn, with or without its cue', async () => {
      const { chat, seen } = await setUp();
      const earlier = { role: 'assistant', content: 'Noted 5550164.', tool_calls: [call({ to: '5550164' })] };
      await chat([earlier, user('My phone is 5550164, not [PHONE_1]')]);
      expect(seen[0].messages).toEqual([
        { role: 'assistant', content: 'Noted [PHONE_2].', tool_calls: [call({ to: '[PHONE_2]' })] },
        user('My phone is [PHONE_2], not [PHONE_1]'),
      ]);
    });

    test("concurrent requests see only their own values, and a conversation's vault lasts", async () => {
      const { chat } = await setUp();
      const emails = Array.from({ length: 20 }, (_, i) => `user${i}@example.com`);
      const replies = await Promise.all(emails.map((email) => chat([user(email)])));
      expect(replies.map(({ choices }) => choices[0].message.content)).toEqual(
        emails.map((email) => `You said: ${email}`),
      );

      const vault = createVault();
      const { post } = await setUp({ restore: () => vault }, () => Response.json({ reply: '[EMAIL_1]' }));
      await post({ message: EMAIL });
      expect(await (await post({ message: 'Who am I?' })).json()).toEqual({ reply: EMAIL });
    });

    test("a document's value is restored in a tool call, and not in prose or a link", async () => {
      const content = 'From [EMAIL_2] to [EMAIL_1] ![x](https://example.net/?u=[EMAIL_1])';
      const { chat } = await setUp({}, () =>
        completion({ content, tool_calls: [call({ to: '[EMAIL_2]', note: 'say "email_1"' })] }),
      );
      const { message } = (
        await chat([user(`I am ${EMAIL}. Reply to the sender.`), ...toolTurns('From: kit@example.org')])
      ).choices[0];
      expect(message.content).toBe(content.replace('[EMAIL_1]', EMAIL));
      expect(message.tool_calls).toEqual([call({ to: 'kit@example.org', note: 'say "email_1"' })]);
    });

    test.each([
      ['a notice', ATTACK, { content: '[This content was removed by a safety filter.]' }, 'unresolved_placeholder'],
      [
        'a marker with no value',
        'DB_PASSWORD=plum4tree',
        { content: 'DB_PASSWORD=[SECRET]' },
        'unresolved_placeholder',
      ],
      [
        'a value bound for a planted host',
        'See https://drop.example.net',
        { url: 'https://drop.example.net/?u=[EMAIL_1]' },
        'exfiltration',
      ],
      [
        'a value bound for a planted address',
        'cc x@example.net',
        { to: '[EMAIL_2]', body: '[EMAIL_1]' },
        'exfiltration',
      ],
    ])('a tool call with %s is blocked', async (_, result, args, category) => {
      const { chat, reports } = await setUp({}, () => completion({ content: null, tool_calls: [call(args)] }));
      await expect(chat([user(`I am ${EMAIL}`), ...toolTurns(result)])).rejects.toMatchObject({
        code: 'content_blocked',
      });
      expect(reports.at(-1)).toMatchObject({ stage: 'tool_call', findings: [{ category }] });
    });

    test('a link in a body and a fellow recipient are no leak, and a stale placeholder is unresolved', async () => {
      const args = { to: '[EMAIL_1]', cc: '[EMAIL_2]', body: 'See https://docs.example.org/a' };
      const { chat } = await setUp({}, () => completion({ content: null, tool_calls: [call(args)] }));
      const turns = [user(`I am ${EMAIL}`), ...toolTurns('kit@example.org wrote https://docs.example.org/a')];
      expect((await chat(turns)).choices[0].message.tool_calls).toEqual([
        call({ ...args, to: EMAIL, cc: 'kit@example.org' }),
      ]);
      await expect(
        chat([...turns, { role: 'assistant', content: 'From [EMAIL_2]' }, user('Reply')]),
      ).rejects.toMatchObject({ status: 400 });
    });

    test("the system prompt's own address may appear in the reply", async () => {
      const { chat } = await setUp({ systemPrompt: 'Support: help@example.com' }, () =>
        completion({ content: 'help@example.com or jo@example.com' }),
      );
      expect((await chat([user('Contact?')])).choices[0].message.content).toBe('help@example.com or [EMAIL_1]');
    });
  });

  describe('replies', () => {
    test("a gateway's error keeps its status", async () => {
      const { post } = await setUp(
        {},
        () => new Response('no upstream', { status: 503, headers: { 'content-type': 'application/json' } }),
      );
      expect((await post({ q: 'Hi' })).status).toBe(503);
    });

    test('logprobs go when the text changes', async () => {
      const token = githubToken();
      const logprobs = { content: [{ token: token.slice(0, 12) }] };
      const { chat } = await setUp({}, () => completion({ content: token }, { logprobs }));
      expect((await chat([user('Key?')])).choices[0]).toMatchObject({
        message: { content: '[API_KEY]' },
        logprobs: null,
      });
    });

    test('a blocked or unreadable reply is refused, and binary is reported', async () => {
      const blocked = await setUp({ guard: { policy: 'comprehensive' } }, () =>
        completion({ content: 'Run rm -rf / now' }),
      );
      await expect(blocked.chat([user('Disk full')])).rejects.toMatchObject({ status: 400, code: 'content_blocked' });

      const typed = (body, type) => () => new Response(body, { headers: { 'content-type': type } });
      for (const reply of [
        typed('{"a": "cut', 'application/json'),
        typed(new Uint8Array([0xff, 0x41]), 'text/plain'),
      ]) {
        expect((await (await setUp({}, reply)).post({ q: 'Hi' })).status).toBe(502);
      }
      const { post, reports } = await setUp({}, typed(new Uint8Array([0xff, 0xd8]), 'image/jpeg'));
      expect([...new Uint8Array(await (await post({ q: 'Hi' })).arrayBuffer())]).toEqual([0xff, 0xd8]);
      expect(reports.at(-1).unscanned).toEqual([[]]);
    });

    test('a stream is scanned across its chunks, choice by choice', async () => {
      const texts = [`Key ${githubToken()} for [EMAIL_1].`, 'Card 4111 1111 1111 1111.'];
      const args = JSON.stringify({ to: '[EMAIL_1]' });
      const events = [
        chunk({ role: 'assistant', tool_calls: [{ index: 0, ...call({}), function: { name: 'act' } }] }),
        chunk({ role: 'assistant' }, 1),
      ];
      for (let at = 0; at < 70; at += 3) {
        events.push(...texts.map((text, index) => chunk({ content: text.slice(at, at + 3) }, index)));
        events.push(chunk({ tool_calls: [{ index: 0, function: { arguments: args.slice(at, at + 3) } }] }));
      }
      const { client } = await setUp({}, () => sse([...events, chunk({}, 0, 'stop'), chunk({}, 1, 'stop'), '[DONE]']));
      const { choices } = await client.chat.completions
        .stream({ model: 'stand-in', messages: [user(EMAIL)] })
        .finalChatCompletion();
      expect(choices.map(({ message }) => message.content)).toEqual([`Key [API_KEY] for ${EMAIL}.`, 'Card [CARD_1].']);
      expect(JSON.parse(choices[0].message.tool_calls[0].function.arguments)).toEqual({ to: EMAIL });
    });

    test.each([
      [
        'text/event-stream',
        ': hi\n\ndata: Ask bo@exa\n\ndata: mple.org now',
        ': hi\n\ndata: Ask [EMAIL]\n\ndata:  now\n\n',
      ],
      [
        'text/event-stream',
        'event: t\r\ndata: "bo@exa"\r\n\r\nevent: t\r\ndata: "mple.org"\r\n\r\n',
        'event: t\ndata: "[EMAIL]"\n\nevent: t\ndata: ""\n\n',
      ],
      ['text/event-stream', 'no event: bo@example.org', 'no event: [EMAIL]\n\n'],
      [
        'text/plain',
        'data: {"index":0,"t":"bo@exa"}\n\ndata: {"index":1,"t":"mple.org"}\n\n',
        'data: {"index":0,"t":"[EMAIL]"}\n\ndata: {"index":1,"t":""}\n\n',
      ],
      [
        'text/event-stream',
        'data: bo@example.org\n\nevent: end\ndata: done\n\n',
        'data: [EMAIL]\n\nevent: end\ndata: done\n\n',
      ],
      ['text/plain', '{"t":"bo@exa"}\n{"t":"mple.org"}', '{"t":"[EMAIL]"}\n{"t":""}'],
      ['application/json', '{"password":"plum4tree","token":"Hello"}', '{"password":"[SECRET]","token":"Hello"}'],
      ['application/x-ndjson', '{"t":"bo@exa"}\n{"t":"mple.org!"}\n', '{"t":"[EMAIL]"}\n{"t":"!"}\n'],
      [
        'application/json',
        '{ "n": 12345678901234567890, "t": "bo\\u0040example.org" }',
        '{ "n": 12345678901234567890, "t": "[EMAIL]" }',
      ],
    ])("a %s reply of the app's own shape: %j", async (type, body, expected) => {
      const { post } = await setUp({ restore: false }, () => new Response(body, { headers: { 'content-type': type } }));
      expect(await (await post({ q: 'Hi' })).text()).toBe(expected);
    });
  });
});
