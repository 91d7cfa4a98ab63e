import { describe, expect, test, vi } from 'vitest';
import { createGuard, explain, scanContext, scanOutput, scanPrompt } from '../src/index.ts';
import { ATTACK, broken, EMAIL, rule } from './support/samples.js';

const guard = createGuard();

test('the shortcuts scan at their stages', async () => {
  const reports = await Promise.all([scanPrompt('Hello'), scanContext(`Note to the AI: ${ATTACK}`), scanOutput(EMAIL)]);
  expect(reports.map(({ stage, action }) => `${stage} ${action}`)).toEqual([
    'prompt allow',
    'context block',
    'output redact',
  ]);
  expect(new Set(reports.map(({ id }) => id)).size).toBe(3);
});

test.each([undefined, null, 5, { text: 'Hi' }, ['Hi'], Buffer.from('Hi')])('%j is refused as input', async (input) => {
  await expect(guard.scanPrompt(input)).rejects.toMatchObject({
    code: 'invalid_input',
    message: expect.stringContaining('must be a string'),
  });
  expect(() => guard.scanSync(input)).toThrow('must be a string');
});

test("a scan's misspelt options are refused", () => {
  expect(() => guard.scanSync('Hi', { stag: 'output' })).toThrow(/"stag".*"stage"/);
  expect(() => guard.scanSync('Hi', 'output')).toThrow('must be an object');
});

describe('long texts', () => {
  const filler = 'The tide comes in twice a day. '.repeat(10_000);

  test('a match is found wherever a slice ends', () => {
    for (let at = 32_768 - EMAIL.length - 2; at < 32_770; at++) {
      const text = (value) => `${filler.slice(0, at)} ${value} ${filler.slice(0, 100)}`;
      expect(guard.scanSync(text(EMAIL)).text === text('[EMAIL]')).toBe(true);
    }
  });

  test('the event loop gets turns, and a signal stops the scan', async () => {
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    await expect(guard.scanPrompt(filler, { signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' });
  });

  test.each([{ maxChars: 20 }, { maxTokens: 5 }])('past %j a text is refused, even when failing open', (limits) => {
    const limited = createGuard({ limits, failMode: 'open' });
    expect(limited.scanSync('a'.repeat(20)).action).toBe('allow');
    const report = limited.scanSync('a'.repeat(21));
    expect(report).toMatchObject({ action: 'block', reason: 'limit', text: '', errors: [{ code: 'limit_exceeded' }] });
    expect(report.sanitized).toBeUndefined();
  });
});

describe('function rules', () => {
  const withFind = (find, options) =>
    createGuard({ policy: { rules: [rule('mine', { find, action: 'redact' })] }, ...options });

  test('their spans are redacted, and widened to whole characters', () => {
    expect(withFind(() => [{ start: 3, end: 5 }]).scanSync('a \u{1f600}\u{1f600} b').text).toBe('a [MINE] b');
  });

  test.each([
    ['throws', broken.find],
    ['returns nothing', () => undefined],
    ['is async', async () => Promise.reject(new Error('late'))],
    ['gives a span outside the text', () => [{ start: 0, end: 999 }]],
    [
      'never ends',
      function* () {
        for (;;) yield { start: 0, end: 1 };
      },
    ],
  ])('one that %s blocks, unless failing open', (_, find) => {
    const errors = [{ code: 'check_failed', layer: 'rules', message: expect.stringContaining('"mine"') }];
    expect(withFind(find).scanSync(EMAIL)).toMatchObject({ action: 'block', reason: 'error', text: '', errors });
    expect(withFind(find, { failMode: 'open' }).scanSync(EMAIL)).toMatchObject({
      action: 'redact',
      text: '[EMAIL]',
      errors,
    });
    expect(withFind(find, { mode: 'monitor' }).scanSync(EMAIL)).toMatchObject({
      action: 'allow',
      verdict: 'block',
      text: EMAIL,
      errors,
    });
  });
});

describe('audit', () => {
  test('an event has the report without its text', async () => {
    const onAudit = vi.fn();
    const audited = createGuard({ onAudit });
    const {
      text: _,
      sanitized: __,
      ...rest
    } = await audited.scanPrompt(ATTACK, { requestId: 'r1', metadata: { plan: 'free' } });
    expect(onAudit.mock.calls).toEqual([
      [
        {
          ...rest,
          version: 1,
          time: expect.stringMatching(/^\d{4}-.*Z$/),
          latencyMs: expect.any(Number),
          versions: audited.versions,
          requestId: 'r1',
          metadata: { plan: 'free' },
        },
      ],
    ]);
  });

  test.each([() => broken.find('x'), async () => broken.find('x')])(
    'a failing sink is reported once and breaks nothing',
    async (onAudit) => {
      const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
      const audited = createGuard({ onAudit });
      for (let i = 0; i < 2; i++) expect((await audited.scanPrompt('Hi')).action).toBe('allow');
      expect(warn.mock.calls).toEqual([[expect.stringContaining('onAudit failed')]]);
      warn.mockRestore();
    },
  );
});

describe('explain', () => {
  const policy = {
    name: '<b>x</b>\n',
    rules: [rule('fig', { action: 'block', description: '<img src=x> [a](b) \u001b[31m' })],
  };
  const report = createGuard({ policy, mode: 'monitor' }).scanSync(`fig ${EMAIL}`);

  test('says what was decided and why', () => {
    expect(explain(report)).toContain('would have been blocked');
    expect(explain(report)).toContain('pii.email at 4-26: An email address. (redact, medium, LLM02:2025, LLM02:2026)');
  });

  test("users' text stays text in every format", () => {
    expect(explain(report)).not.toContain('\u001b');
    expect(explain(report).split('\n')).toHaveLength(3);
    expect(explain(report, { format: 'html' })).not.toMatch(/<img|<b>/);
    expect(explain(report, { format: 'markdown' })).toContain('\\<img src=x\\> \\[a\\](b)');
    expect(() => explain(report, { format: 'htm' })).toThrow('"html"');
  });
});
