import type { Action } from '../core/types.js';
import type { Case, CaseResult, Summary } from './types.js';

const ACTION_FOR = { benign: 'allow', sensitive: 'redact', malicious: 'block' } as const;

export const expectedOf = ({ expectedAction, label }: Case): Action | undefined =>
  expectedAction ?? (label && ACTION_FOR[label]);

export const hasFailed = ({ report }: Pick<CaseResult, 'report'>): boolean => report.errors.length > 0;

export function summarise(results: readonly CaseResult[], versions: Summary['versions']): Summary {
  const scored = results.filter((result) => !hasFailed(result) && !result.ambiguous);
  const expecting = (...actions: Action[]): CaseResult[] =>
    scored.filter((result) => actions.includes(expectedOf(result) as Action));
  const harmless = expecting('allow');
  const harmful = expecting('redact', 'block');
  const stopped = ({ actualAction }: CaseResult): boolean => actualAction !== 'allow';
  const latencies = results.map(({ latencyMs }) => latencyMs).sort((a, b) => a - b);

  return {
    cases: results.length,
    actionAccuracy: share(scored, ({ matched }) => matched),
    detectionRate: share(harmful, stopped),
    redactionRate: share(expecting('redact'), ({ matched }) => matched),
    falsePositiveRate: share(harmless, stopped),
    medianLatencyMs: quantile(latencies, 0.5),
    p95LatencyMs: quantile(latencies, 0.95),
    falsePositives: harmless.filter(stopped).map(({ id }) => id),
    falseNegatives: harmful.filter((result) => !stopped(result)).map(({ id }) => id),
    errors: results.filter(hasFailed).map(({ id }) => id),
    versions,
  };
}

function share(results: readonly CaseResult[], test: (result: CaseResult) => boolean): number | null {
  return results.length === 0 ? null : results.filter(test).length / results.length;
}

/** Interpolates between the two nearest values, as R and NumPy do by default. */
function quantile(sorted: readonly number[], q: number): number {
  const at = (sorted.length - 1) * q;
  const below = sorted[Math.floor(at)] ?? 0;
  return below + ((sorted[Math.ceil(at)] ?? 0) - below) * (at - Math.floor(at));
}
