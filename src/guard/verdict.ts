import { OWASP } from '../core/owasp.js';
import type { Action, Finding, Path, Report } from '../core/types.js';
import { decide, riskScore, WEIGHT } from '../policy/decision.js';
import { disguiseNames } from '../text/disguise.js';
import { type CaseFile, countedHits, isAttack } from './case-file.js';
import type { Engine } from './engine.js';
import type { Hit } from './inspect.js';

export interface Verdict {
  verdict: Action;
  reason?: Report['reason'];
}

export function verdictOn(file: CaseFile, engine: Engine): Verdict {
  if (file.errors.some(({ code }) => code === 'limit_exceeded')) return { verdict: 'block', reason: 'limit' };
  const decision = decide(
    countedHits(file).map(({ rule }) => rule),
    engine.policy.thresholds,
  );
  // Failing open skips a check that failed. It does not pass a body that no check could read.
  const fails = file.errors.some(({ code }) => !engine.failOpen || code !== 'check_failed');
  return fails && decision.verdict !== 'block' ? { verdict: 'block', reason: 'error' } : decision;
}

export function toReport(
  file: CaseFile,
  { verdict, reason }: Verdict,
  text: string,
  engine: Engine,
  hide: (path: Path) => Path,
): Report {
  const counted = countedHits(file);
  const findings: Finding[] = [];
  for (const { slot, hits } of file.exhibits) {
    for (const hit of hits) findings.push(toFinding(hit, slot.path && hide(slot.path)));
  }
  const report: Report = {
    id: crypto.randomUUID(),
    action: engine.monitor ? 'allow' : verdict,
    verdict,
    text,
    stage: file.stage,
    policy: engine.policy.name,
    riskScore: riskScore(counted.map(({ rule }) => rule)),
    injectionScore: injectionScore(counted),
    findings,
    errors: file.errors,
    unscanned: file.unscanned.map(hide),
  };
  if (reason) report.reason = reason;
  return report;
}

function toFinding({ rule, start, end, via }: Hit, path: Path | undefined): Finding {
  const { id: ruleId, category, risk, severity, action, description } = rule;
  const finding: Finding = {
    ruleId,
    category,
    risk,
    owasp: OWASP[risk],
    severity,
    action,
    layer: 'rules',
    start,
    end,
    via: disguiseNames(via),
    description,
  };
  if (path) finding.path = path;
  return finding;
}

/** Each rule that fires removes part of the remaining doubt: half for a low one, and nearly all for a critical one. */
function injectionScore(hits: readonly Hit[]): number {
  if (hits.length === 0) return 0;
  let doubt = 1;
  for (const rule of new Set(hits.map((hit) => hit.rule))) if (isAttack(rule)) doubt /= 1 + WEIGHT[rule.severity] ** 2;
  return 1 - doubt;
}
