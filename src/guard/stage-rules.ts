import { indexRules } from '../checks/catalogue.js';
import { nestedEncoding } from '../checks/injection/nested-encoding.js';
import { INPUT_STAGES } from '../checks/rule-definition.js';
import { CLASSIFIER, Classifier } from '../classifier/classifier.js';
import type { Sensitivity } from '../classifier/model.js';
import { promptModel } from '../classifier/prompt-model.js';
import type { Action, Layer, Rule, Severity, Stage } from '../core/types.js';
import { HINTS } from '../match/hints.js';
import type { LinearPattern } from '../match/linear-pattern.js';
import type { RuleSet } from '../match/scanner.js';
import { compileAllowList, compileHiding, type IsAllowed } from '../policy/allow-list.js';
import { actionBySeverity, WEIGHT } from '../policy/decision.js';
import type { ResolvedPolicy } from '../policy/resolve.js';
import type { RedactedBy } from '../redact/redactions.js';
import type { Redaction } from '../redact/strategies.js';

/** A rule as it acts at one stage. */
export interface ActiveRule extends RedactedBy, Pick<Rule, 'description' | 'find'> {
  layer: Layer;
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
  /** Absent if the classifier does not run here. */
  classifier?: {
    /** The rules, with the classifier sharing their pass. */
    scanner(sensitivity: Sensitivity): RuleSet;
    hideAllowed(text: string): string;
    /** Its findings count, and so does its score. */
    counts: boolean;
  };
}

export function compileStage(
  policy: ResolvedPolicy,
  stage: Stage,
  layers: readonly Layer[],
  patterns: readonly LinearPattern[],
  redactionFor: (ruleId: string) => Redaction,
): StageRules {
  const byId = new Map<string, ActiveRule>();
  for (const { rule, settings } of policy.rules.values()) {
    const setting = settings[stage];
    const layer = rule.id.startsWith(CLASSIFIER) ? 'nlp' : 'rules';
    if (!setting || setting.state === 'off' || !layers.includes(layer)) continue;
    const { severity } = setting;
    const monitored = setting.state === 'monitor';
    byId.set(rule.id, {
      ...rule,
      layer,
      severity,
      monitored,
      action: monitored ? 'allow' : (setting.action ?? actionBySeverity(severity, policy.thresholds)),
      redaction: redactionFor(rule.id),
      rank: byId.size - WEIGHT[severity] * policy.rules.size,
    });
  }
  // A reading needs the whole text, which a streamed reply does not have.
  const hints = INPUT_STAGES.includes(stage) && byId.size > 0 ? HINTS.map(({ id }) => id) : [];
  const scanner: RuleSet = {
    index: indexRules(new Set([...byId.keys(), ...hints])),
    patterns: patterns.filter(({ ruleId }) => byId.has(ruleId)),
    tooDeep: byId.has(nestedEncoding.id) ? nestedEncoding.id : undefined,
    observe: undefined,
  };
  const kinds = [...byId.values()].filter(({ layer }) => layer === 'nlp');
  return {
    byId,
    scanner,
    functions: [...byId.values()].filter(({ find }) => find),
    isAllowed: compileAllowList(policy.allow, stage),
    classifier:
      kinds.length === 0
        ? undefined
        : {
            scanner(sensitivity) {
              const model = promptModel();
              return {
                ...scanner,
                observe: (isPart) => new Classifier(model, model.file.thresholds[sensitivity], !isPart),
              };
            },
            hideAllowed: compileHiding(
              policy.allow,
              stage,
              kinds.map(({ id }) => id),
            ),
            counts: kinds.some(({ monitored }) => !monitored),
          },
  };
}
