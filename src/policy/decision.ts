import type { Action, Finding, Severity } from '../core/types.js';

export interface Thresholds {
  redactAt: number;
  blockAt: number;
}

type Weighed = Pick<Finding, 'category' | 'severity'>;

/** In tenths, so that sums are exact: three times 0.3 must not fall short of 0.9. */
export const WEIGHT: Readonly<Record<Severity, number>> = { low: 1, medium: 3, high: 6, critical: 10 };

/** The action of a finding whose rule names none. */
export function actionBySeverity(severity: Severity, { redactAt, blockAt }: Thresholds): Action {
  const weight = WEIGHT[severity] / 10;
  return weight >= blockAt ? 'block' : weight >= redactAt ? 'redact' : 'allow';
}

/** The sum of the highest weight in each category, capped at 1. */
export function riskScore(findings: readonly Weighed[]): number {
  if (findings.length === 0) return 0;
  const highest = new Map<string, number>();
  for (const { category, severity } of findings)
    highest.set(category, Math.max(highest.get(category) ?? 0, WEIGHT[severity]));
  let sum = 0;
  for (const weight of highest.values()) sum += weight;
  return Math.min(sum / 10, 1);
}

export function decide(
  findings: readonly (Weighed & Pick<Finding, 'action'>)[],
  { blockAt }: Thresholds,
): { verdict: Action; reason?: 'rule' | 'sum' } {
  if (findings.length === 0) return { verdict: 'allow' };
  if (findings.some(({ action }) => action === 'block')) return { verdict: 'block', reason: 'rule' };
  const allowed = findings.filter(({ action }) => action === 'allow');
  if (riskScore(allowed) >= blockAt) return { verdict: 'block', reason: 'sum' };
  return allowed.length < findings.length ? { verdict: 'redact', reason: 'rule' } : { verdict: 'allow' };
}
