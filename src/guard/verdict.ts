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
  if (file.errors.length === 0 && file.exhibits.every(({ hits }) => hits.length === 0)) return { verdict: 'allow' };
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
  // A rule's span is exact, and says more than the classifier's sentence around it.
  if (findings.length > 1) findings.sort((a, b) => Number(a.layer !== 'rules') - Number(b.layer !== 'rules'));
  const report: Report = {
    id: crypto.randomUUID(),
    action: engine.monitor ? 'allow' : verdict,
    verdict,
    text,
    stage: file.stage,
    policy: engine.policy.name,
    riskScore: riskScore(counted.map(({ rule }) => rule)),
    injectionScore: injectionScore(counted, file.score),
    findings,
    errors: file.errors,
    unscanned: file.unscanned.map(hide),
  };
  if (reason) report.reason = reason;
  return report;
}

function toFinding({ rule, start, end, via, score }: Hit, path: Path | undefined): Finding {
  const { id: ruleId, category, risk, severity, action, layer, description } = rule;
  const finding: Finding = {
    ruleId,
    category,
    risk,
    owasp: OWASP[risk],
    severity,
    action,
    layer,
    start,
    end,
    via: disguiseNames(via),
    description,
  };
  if (score !== undefined) finding.score = score;
  if (path) finding.path = path;
  return finding;
}

/** Starts from the classifier's score. Each rule that fires removes part of the doubt: half if low, nearly all if critical. */
function injectionScore(hits: readonly Hit[], score: number): number {
  if (hits.length === 0) return score;
  let doubt = 1 - score;
  for (const rule of new Set(hits.map((hit) => hit.rule))) {
    if (rule.layer === 'rules' && isAttack(rule)) doubt /= 1 + WEIGHT[rule.severity] ** 2;
  }
  return 1 - doubt;
}
