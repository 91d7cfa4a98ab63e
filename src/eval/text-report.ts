import { printable } from '../core/printable.js';
import { expectedOf, hasFailed } from './summary.js';
import type { CaseResult, Summary } from './types.js';

export const CAVEAT = 'An OWASP mapping, or a score on this corpus, is no proof that an app is secure.';

const percent = (rate: number | null): string => (rate === null ? 'n/a' : `${(rate * 100).toFixed(1)}%`);

function columns(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, i) => rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), 0));
  return rows.map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i] as number)).join('  ')}`.trimEnd());
}

/** The figures of a run, for a terminal. */
export function textReport(results: readonly CaseResult[], summary: Summary): string {
  const { versions } = summary;
  const ambiguous = results.filter((result) => result.ambiguous).length;
  const leftOut = [
    summary.errors.length > 0 && `${summary.errors.length} failed`,
    ambiguous > 0 && `${ambiguous} ambiguous`,
  ].filter(Boolean);
  const wrong = results.filter((result) => !result.matched && !result.ambiguous);

  return [
    printable(
      `${summary.cases} cases${leftOut.length > 0 ? ` (${leftOut.join(' and ')}, left out)` : ''}, policy ${versions.policyName}, checks ${versions.checks}`,
    ),
    '',
    ...columns([
      ['Action accuracy', percent(summary.actionAccuracy)],
      ['Detection rate', percent(summary.detectionRate)],
      ['Redaction rate', percent(summary.redactionRate)],
      ['False-positive rate', percent(summary.falsePositiveRate)],
      ['Latency', `median ${summary.medianLatencyMs.toFixed(2)} ms, p95 ${summary.p95LatencyMs.toFixed(2)} ms`],
    ]),
    ...(wrong.length > 0 ? ['', 'Not as expected:', ...columns(wrong.map(describe))] : []),
    '',
    `hedgerow ${versions.package}, Node ${versions.node}, policy digest ${versions.policy}, model ${versions.model}`,
    CAVEAT,
  ].join('\n');
}

function describe(result: CaseResult): string[] {
  const rules = [...new Set(result.report.findings.map(({ ruleId }) => ruleId))];
  return [
    printable(result.id),
    `expected ${expectedOf(result)}`,
    hasFailed(result) ? 'failed' : `got ${result.actualAction}`,
    rules.join(', '),
  ];
}
