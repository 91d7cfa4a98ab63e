import { describe, expect, test } from 'vitest';
import { CATALOGUE } from '../src/checks/catalogue.ts';
import { createGuard } from '../src/index.ts';
import { fill } from './support/samples.js';

const guard = createGuard({ policy: 'comprehensive', checks: 'rules' });

// The rules for tool calls are tested through the adapters, and the classifier's in its own file.
describe.each(CATALOGUE.filter(({ id }) => !/^tool\.|\.classifier\./.test(id)))(
  '$id',
  ({ id, stages, action, examples }) => {
    const scan = (text) => guard.scanSync(text, { stage: stages[0] });

    test('has examples of both kinds', () => {
      expect(examples.match.length).toBeGreaterThan(0);
      expect(examples.pass.length).toBeGreaterThan(0);
    });

    test.each(examples.match)('matches %j', (example) => {
      const marked = fill(example);
      const text = marked.replace(/\[\[(.*)\]\]/s, '$1');
      const report = scan(text);
      const spans = report.findings
        .filter(({ ruleId }) => ruleId === id)
        .map(({ start, end }) => text.slice(start, end));
      expect(spans).toEqual([/\[\[(.*)\]\]/s.exec(marked)?.[1] ?? text]);
      expect(report.action).toBe(action);
    });

    test.each(examples.pass)('passes %j', (example) => {
      expect(scan(fill(example)).findings).toEqual([]);
    });
  },
);

test('rule ids are unique, and the comprehensive policy holds them all', () => {
  expect(guard.rules.map(({ id }) => id)).toEqual([...new Set(CATALOGUE.map(({ id }) => id))]);
  expect(guard.rules).toHaveLength(CATALOGUE.length);
});
