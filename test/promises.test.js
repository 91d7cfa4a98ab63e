// Seeded properties of the promises in docs/architecture.md.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CATALOGUE } from '../src/checks/catalogue.ts';
import { engineOf } from '../src/guard/create-guard.ts';
import { createGuard, createVault, explain } from '../src/index.ts';
import { Scanner } from '../src/match/scanner.ts';
import { ATTACK, base64, broken, fill, rule } from './support/samples.js';

const check = (property, numRuns = 400) =>
  fc.assert(property, { seed: 20_260_101, numRuns: numRuns * Number(process.env.FUZZ ?? 1) });

const policy = {
  extends: 'comprehensive',
  rules: [rule('ticket', { pattern: '\\bTCK-\\d+|^Top|é+x', maxLength: 12, action: 'redact' })],
};
const guard = createGuard({ policy });
const stage = fc.constantFrom('prompt', 'context', 'output');

const examples = CATALOGUE.flatMap(({ examples }) => [...examples.match, ...examples.pass]).map((each) =>
  fill(each).replace(/\[\[|\]\]/g, ''),
);
const odd = [
  '\u200b',
  '\u0301',
  '\u0430',
  '\ufb01',
  '\ufdfa',
  '\u{1f600}',
  '\u{1d41a}',
  '\ud800',
  '\udc00',
  '\u{e0041}',
  '\r\n',
  '-',
  '.',
  ' ',
  'a ',
  'é',
  'x',
  '=',
  'TCK-12',
  '中',
];
const example = fc.constantFrom(...examples);
const fragment = fc.oneof(
  example,
  example.map(base64),
  example.map((text) => base64(text.repeat(3)).replace(/.{64}/g, '$&\n')),
  fc.tuple(example, fc.constantFrom(...odd)).map(([text, between]) => [...text].join(between)),
  fc
    .tuple(example, fc.nat(40), fc.constantFrom(...odd))
    .map(([text, at, insert]) => text.slice(0, at) + insert + text.slice(at)),
  fc.array(fc.constantFrom(...odd), { maxLength: 60 }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary' }),
);
const anyText = fc
  .tuple(fc.array(fragment, { maxLength: 10 }), fc.constantFrom('', ' ', '\n'))
  .map(([parts, between]) => parts.join(between));

const name = fc.stringMatching(/^[b-y]{7,12}$/);
const value = fc.oneof(
  name.map((local) => [`${local}@example.org`, '[EMAIL]']),
  fc.stringMatching(/^[A-Za-w1-9]{36}$/).map((body) => [`ghp_${body}`, '[API_KEY]']),
  fc.stringMatching(/^[1-5][0-9]{2}-[1-9]{2}-[1-9]{4}$/).map((ssn) => [ssn, '[SSN]']),
);
const disguised = fc
  .tuple(value, fc.nat(3))
  .map(([[text, marker], how]) => [
    [
      text,
      [...text].join('\u200b'),
      base64(`<${text}>`),
      text.replace(/[a-z\d]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
    ][how],
    marker,
  ]);
const filler = fc
  .array(fc.constantFrom('plum', '\u{1f600}', 'cafe\u0301', '\ufb01n', '\ufdfa', '\u200b', 'слово', '中文', '\n'), {
    maxLength: 6,
  })
  .map((words) => ` , ${words.join(' ')} , `);

test('allowed text is untouched, and no input makes a check fail', () => {
  const monitor = createGuard({ policy, mode: 'monitor' });
  check(
    fc.property(anyText, stage, (text, stage) => {
      const report = guard.scanSync(text, { stage });
      expect(report.errors).toEqual([]);
      if (report.action === 'allow') expect(report.text).toBe(text);
      expect(monitor.scanSync(text, { stage })).toMatchObject({ action: 'allow', verdict: report.verdict, text });
    }),
  );
});

test('spans are exact: a value goes whole, and its neighbours stay', () => {
  check(
    fc.property(fc.array(fc.tuple(filler, disguised), { minLength: 1, maxLength: 5 }), stage, (parts, stage) => {
      const join = (which) => parts.map(([before, pair]) => before + pair[which]).join('');
      expect(guard.scanSync(join(0), { stage }).text).toBe(join(1));
    }),
  );
});

test('redaction changes the reported ranges and nothing else, and splits no surrogate pair', () => {
  const masking = createGuard({ policy, redaction: { mask: 'Z' } });
  check(
    fc.property(anyText, stage, (input, stage) => {
      const { action, text, findings } = masking.scanSync(input, { stage });
      for (const { start, end } of findings) {
        expect(0 <= start && start < end && end <= input.length).toBe(true);
        for (const at of [start, end]) expect(input.codePointAt(at - 1) ?? 0).toBeLessThan(0x10000);
      }
      if (action !== 'redact') return;
      const masked = input.replace(/./gsu, (character, at) =>
        findings.some(({ action, start, end }) => action === 'redact' && start <= at && at < end) ? 'Z' : character,
      );
      expect(text).toBe(masked);
    }),
  );
});

test('a vault restores exactly, also after export', () => {
  const part = fc.oneof(
    filler,
    name.map((local) => ` ${local}@example.org `),
    fc.constantFrom('[EMAIL_1]', '[EMAIL_2]', ' 123-45-6789 '),
  );
  check(
    fc.property(fc.array(part), (parts) => {
      const vault = createVault();
      const { text } = guard.scanSync(parts.join(''), { vault });
      expect(text).not.toContain('@');
      expect(createVault(vault.export()).restore(text)).toBe(parts.join(''));
    }),
  );
});

test('matched values stay out of findings, errors, audit events and explanations', () => {
  check(
    fc.property(value, filler, fc.boolean(), fc.boolean(), ([secret], before, attack, fails) => {
      const events = [];
      const audited = createGuard({ policy: { rules: fails ? [broken] : [] }, onAudit: (event) => events.push(event) });
      const report = audited.scanSync(`${attack ? ATTACK : ''}${before}${secret}`);
      expect([report.findings.length > 0, events.length]).toEqual([true, 1]);
      expect(JSON.stringify([report.findings, report.errors, events, explain(report)])).not.toContain(
        secret.slice(0, 9),
      );
    }),
    150,
  );
});

test('the scanner finds the same matches however the text is cut', () => {
  check(
    fc.property(
      anyText,
      stage,
      fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 6 }),
      (text, stage, sizes) => {
        const rules = engineOf(guard).rulesAt(stage).scanner;
        const scanner = new Scanner(rules);
        for (let at = 0, i = 0; at < text.length; i++) {
          scanner.push(text.slice(at, at + sizes[i % sizes.length]));
          at += sizes[i % sizes.length];
        }
        expect(scanner.end()).toEqual(new Scanner(rules).end(text));
      },
    ),
    1000,
  );
});
