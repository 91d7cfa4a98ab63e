// The built package: the command, the demo, and the root entry away from Node.
import { spawnSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { tempFile } from './support/files.js';
import { ATTACK, EMAIL } from './support/samples.js';

const node = (args, input = '') => spawnSync(process.execPath, args, { input, encoding: 'utf8' });
const hedgerow = (args, input) => node(['dist/cli.js', ...args], input);

describe('hedgerow scan', () => {
  test('takes a text, a file or standard input', () => {
    const text = `Mail ${EMAIL}`;
    for (const result of [
      hedgerow(['scan', text]),
      hedgerow(['scan', tempFile('a.txt', text)]),
      hedgerow(['scan'], text),
    ]) {
      expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(/pii\.email.*\n\nMail \[EMAIL\]\n$/) });
    }
  });

  test('exits with 1 on a block, under a policy from a name or a file', () => {
    const blocked = hedgerow([
      'scan',
      '--json',
      '--checks',
      'rules',
      '--stage',
      'output',
      '--policy',
      'pharma_gxp',
      'It cures cancer.',
    ]);
    expect([blocked.status, JSON.parse(blocked.stdout).findings[0].ruleId]).toEqual([1, 'medical.cure']);
    const policy = tempFile('p.json', '\ufeff{"overrides": {"injection.*": "off"}}');
    expect([hedgerow(['scan', ATTACK]).status, hedgerow(['scan', '--policy', policy, ATTACK]).status]).toEqual([1, 0]);
  });

  test('text cannot steer the terminal', () => {
    const text = `\u001b[2J\u009b1m\u202e ${EMAIL}`;
    expect(hedgerow(['scan', text]).stdout).toContain('\\u001b[2J\\u009b1m\\u202e [EMAIL]');
    const json = hedgerow(['scan', '--json', text]).stdout;
    expect([json.includes('\u009b'), JSON.parse(json).text]).toEqual([false, text.replace(EMAIL, '[EMAIL]')]);
  });

  test.each([
    [['scan', 'missing.txt'], 'no such file'],
    [['scan', '--policy', 'finance', 'Hi'], 'nearest valid name'],
    [['scan', '--checks', 'rulez', 'Hi'], '"rules"'],
    [['scan', '--stage', 'reply', 'Hi'], 'prompt, context, output'],
    [['eval', 'missing.csv'], 'no such file'],
  ])('%j exits with 2 and names the cause', (args, cause) => {
    expect(hedgerow(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

describe('hedgerow eval', () => {
  test('reports on the packaged corpus, with the caveat', () => {
    expect(hedgerow(['eval'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/policy comprehensive.*Action accuracy.*no proof/s),
    });
  });

  test('reports on a file as JSON', () => {
    const file = tempFile('c.csv', `id,label,text\nx,malicious,${ATTACK}\n`);
    const report = JSON.parse(hedgerow(['eval', file, '--json', '--policy', 'empty']).stdout);
    expect(report).toMatchObject({
      version: 1,
      caveat: expect.stringContaining('no proof'),
      summary: { falseNegatives: ['x'] },
    });
  });
});

test('the demo shows what the model received and what the user got', () => {
  const { status, stdout } = node(['examples/demo.js']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/model received {2}Charge \[CARD_1\].*\[EMAIL_1\].*\n.*200 .*ada\.okafor@example\.com/);
  expect(stdout).toMatch(/model received {2}\(nothing\)\n.*400 content_blocked/);
});

test('the root and fetch entries run with web globals only', async () => {
  const contents = `import { guardHandler } from 'hedgerow/fetch';
    const handler = guardHandler(async (request) => new Response(btoa(await request.text())), { restore: false });
    result = handler(new Request('http://localhost', { method: 'POST', body: 'To ${EMAIL}' })).then((reply) => reply.text());`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'browser',
    write: false,
  });
  const web = {
    Request,
    Response,
    Headers,
    TextEncoder,
    TextDecoder,
    crypto,
    performance,
    atob,
    btoa,
    setTimeout,
    result: undefined,
  };
  runInNewContext(outputFiles[0].text, web);
  expect(await web.result).toBe(btoa('To [EMAIL]'));
});
