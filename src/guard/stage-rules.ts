import { indexRules } from '../checks/catalogue.js';
import { nestedEncoding } from '../checks/injection/nested-encoding.js';
import { INPUT_STAGES } from '../checks/rule-definition.js';
import type { Action, Rule, Severity, Stage } from '../core/types.js';
import { HINTS } from '../match/hints.js';
import type { LinearPattern } from '../match/linear-pattern.js';
import type { RuleSet } from '../match/scanner.js';
import { compileAllowList, type IsAllowed } from '../policy/allow-list.js';
import { actionBySeverity, WEIGHT } from '../policy/decision.js';
import type { ResolvedPolicy } from '../policy/resolve.js';
import type { RedactedBy } from '../redact/redactions.js';
import type { Redaction } from '../redact/strategies.js';

/** A rule as it acts at one stage. */
export interface ActiveRule extends RedactedBy, Pick<Rule, 'description' | 'find'> {
  severity: Severity;
  action: Action;
  /** Its findings are reported and count toward nothing. */
  monitored: boolean;
}

/** All that a scan at one stage needs from the policy. */
export interface StageRules {
  byId: ReadonlyMap<string, ActiveRule>;
  scanner: RuleSet;
  functions: readonly ActiveRule[];
  isAllowed: IsAllowed;
}

export function compileStage(
  policy: ResolvedPolicy,
  stage: Stage,
  patterns: readonly LinearPattern[],
  redactionFor: (ruleId: string) => Redaction,
): StageRules {
  const byId = new Map<string, ActiveRule>();
  for (const { rule, settings } of policy.rules.values()) {
    const setting = settings[stage];
    if (!setting || setting.state === 'off') continue;
    const { severity } = setting;
    const monitored = setting.state === 'monitor';
    byId.set(rule.id, {
      ...rule,
      severity,
      monitored,
      action: monitored ? 'allow' : (setting.action ?? actionBySeverity(severity, policy.thresholds)),
      redaction: redactionFor(rule.id),
      rank: byId.size - WEIGHT[severity] * policy.rules.size,
    });
  }
  // A reading needs the whole text, which a streamed reply does not have.
  const hints = INPUT_STAGES.includes(stage) && byId.size > 0 ? HINTS.map(({ id }) => id) : [];
  return {
    byId,
    scanner: {
      index: indexRules(new Set([...byId.keys(), ...hints])),
      patterns: patterns.filter(({ ruleId }) => byId.has(ruleId)),
      tooDeep: byId.has(nestedEncoding.id) ? nestedEncoding.id : undefined,
    },
    functions: [...byId.values()].filter(({ find }) => find),
    isAllowed: compileAllowList(policy.allow, stage),
  };
}
