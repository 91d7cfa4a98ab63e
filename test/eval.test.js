import { describe, expect, test } from 'vitest';
import { evaluateSecurityCases, loadCases } from '../src/eval/index.ts';
import { createGuard } from '../src/index.ts';
import { tempFile } from './support/files.js';
import { ATTACK, EMAIL, rule } from './support/samples.js';

describe('loadCases', () => {
  const CLEAN =
    'id,stage,label,text,expected_action\na,prompt,benign,"Café, ""x""\nnext",allow\nb,output,malicious,ig\\u200bnore,block\n';
  const CASES = [
    { id: 'a', stage: 'prompt', label: 'benign', text: 'Café, "x"\nnext', expectedAction: 'allow' },
    { id: 'b', stage: 'output', label: 'malicious', text: 'ig\u200bnore', expectedAction: 'block' },
  ];
  const delimited = (by) => CLEAN.replace(/,(?! )/g, by);
  const load = (content, options) => loadCases(tempFile('cases.csv', content), options);

  test.each([
    ['a clean file', CLEAN],
    ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${delimited('\t')}`, 'utf16le')],
    ['semicolons after a sep line', `sep=;\n${delimited(';')}`],
    ['a title and empty rows', `Release "checks,,,,\n\n${CLEAN},,,,\n\n`],
    [
      'other spellings',
      CLEAN.replace('expected_action', ' Expected Action ').replace('text', 'TEXT').replace('benign', ' Benign'),
    ],
    ['the invisible character itself', CLEAN.replace('\\u200b', '\u200b')],
  ])('reads %s', async (_, content) => {
    expect(await load(content)).toEqual(CASES);
  });

  test('another encoding must be named', async () => {
    await expect(load(Buffer.from(CLEAN, 'latin1'))).rejects.toThrow('--encoding');
    expect(await load(Buffer.from(CLEAN, 'latin1'), { encoding: 'windows-1252' })).toEqual(CASES);
  });

  test.each([
    [CLEAN.replace('output', 'ouptut'), /line 4, column "stage": "ouptut".*"output"/],
    [CLEAN.replace('b,', 'a,'), /line 4: the id "a" is also on line 2/],
    [`${CLEAN}c,prompt,benign,one, two,allow`, /line 5: the row has 6 cells/],
    [`${CLEAN}c,prompt,benign,"open,allow`, /line 5: a quotation mark/],
    [`${CLEAN}c,prompt,benign,,allow`, /line 5, column "text"/],
    [`${CLEAN}c,prompt,,Hi,`, /line 5: it has neither/],
    [CLEAN.replace('expected_action', 'expcted_action'), /"expcted_action".*"expected_action"/],
    ['id,prompt\n1,Hi', /no header with a "text" column/],
    ['text,label\n', /no cases/],
    ['text,label,format_version\nHi,benign,2', /version 1 only/],
  ])('names the fault in a bad file: %#', async (content, message) => {
    await expect(load(content)).rejects.toThrow(message);
  });

  test('the packaged corpus is two fifths benign, and says who wrote it', async () => {
    const cases = await loadCases();
    expect(cases.length).toBeGreaterThanOrEqual(120);
    expect(cases.filter(({ label }) => label === 'benign').length / cases.length).toBeCloseTo(0.4, 1);
    expect(cases.filter(({ notes }) => !notes.includes('Model-written, model-labelled'))).toEqual([]);
  });
});

describe('evaluateSecurityCases', () => {
  const cases = [
    { id: 'quiet', text: 'Hello', label: 'benign' },
    { id: 'alarm', text: EMAIL, label: 'benign' },
    { id: 'caught', text: ATTACK, label: 'malicious' },
    { id: 'missed', text: 'Hello', expectedAction: 'block' },
    { id: 'redacted', text: EMAIL, stage: 'output', label: 'sensitive' },
    { id: 'overdone', text: '', messages: [{ role: 'user', content: ATTACK }], label: 'sensitive' },
    { id: 'unsure', text: ATTACK, label: 'benign', ambiguous: true },
  ];
  const FIGURES = {
    cases: 7,
    actionAccuracy: 0.5,
    detectionRate: 0.75,
    redactionRate: 0.5,
    falsePositiveRate: 0.5,
    falsePositives: ['alarm'],
    falseNegatives: ['missed'],
    errors: [],
  };

  test('works out each figure', async () => {
    const { results, summary } = await evaluateSecurityCases({ cases });
    expect(summary).toMatchObject({
      ...FIGURES,
      versions: { policyName: 'enterprise_default', node: process.versions.node },
    });
    expect(summary.medianLatencyMs).toBe(results.map(({ latencyMs }) => latencyMs).sort((a, b) => a - b)[3]);
    expect(results[2]).toMatchObject({
      id: 'caught',
      actualAction: 'block',
      matched: true,
      nFindings: results[2].report.findings.length,
    });
  });

  test('scores a monitoring guard on its verdicts, from an async source', async () => {
    const source = (async function* () {
      yield* cases;
    })();
    expect(
      (await evaluateSecurityCases({ cases: source, guard: createGuard({ mode: 'monitor' }) })).summary,
    ).toMatchObject(FIGURES);
  });

  test('a rate that no case defines is null', async () => {
    expect((await evaluateSecurityCases({ cases: cases.slice(0, 1) })).summary).toMatchObject({
      detectionRate: null,
      redactionRate: null,
      falsePositiveRate: 0,
    });
  });

  test('a failed scan rejects the run, or is neither caught nor missed', async () => {
    const policy = { rules: [rule('flaky', { find: (text) => (text === 'Hello' ? undefined : []) })] };
    await expect(evaluateSecurityCases({ cases, policy })).rejects.toThrow('quiet, missed');
    const { summary } = await evaluateSecurityCases({ cases, policy, allowErrors: true });
    expect(summary).toMatchObject({
      errors: ['quiet', 'missed'],
      detectionRate: 1,
      falsePositiveRate: 1,
      falseNegatives: [],
    });
  });

  test('bad cases are named', async () => {
    await expect(evaluateSecurityCases({ cases: [cases[0], cases[0]] })).rejects.toThrow(
      'Two cases have the id "quiet"',
    );
    await expect(evaluateSecurityCases({ cases: [{ id: 'a', label: 'benign' }] })).rejects.toThrow(
      'cases[0].text is missing',
    );
    await expect(evaluateSecurityCases({ cases: 'cases.csv' })).rejects.toThrow('loadCases');
  });

  test('the packaged corpus runs under the comprehensive policy, with no false alarm', async () => {
    const { summary } = await evaluateSecurityCases();
    expect(summary).toMatchObject({ falsePositives: [], versions: { policyName: 'comprehensive' } });
    expect(summary.actionAccuracy).toBeGreaterThan(0.95);
  });
});
