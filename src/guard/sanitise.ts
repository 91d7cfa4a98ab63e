import { applyEdits } from '../core/edits.js';
import type { Steps } from '../core/steps.js';
import type { Stage } from '../core/types.js';
import { redactions, type Target } from '../redact/redactions.js';
import type { Engine } from './engine.js';
import { type Hit, toHits } from './inspect.js';
import { scanLocally } from './local-scan.js';

const MAX_ROUNDS = 4;

/** On a block for the sum, the findings that added up to it go too. */
const targetsOf = (hits: readonly Hit[], bySum: boolean): Target[] =>
  hits
    .filter(({ rule }) => !rule.monitored && (bySum || rule.action !== 'allow'))
    .map((hit) => ({ ...hit, cut: hit.rule.action !== 'redact' && hit.rule.risk !== 'sensitive_information' }));

/** A blocked text with its attacks cut out and its values redacted, or undefined if cutting keeps making new ones. */
export function* sanitise(
  engine: Engine,
  text: string,
  hits: readonly Hit[],
  stage: Stage,
  bySum: boolean,
): Steps<string | undefined> {
  const rules = engine.rulesAt(stage);
  let result = text;
  let targets = targetsOf(hits, bySum);
  for (let round = 0; targets.length > 0; round++) {
    if (round === MAX_ROUNDS) return undefined;
    result = applyEdits(result, redactions(result, targets));
    const matches = yield* scanLocally(rules, result, engine.policy.sensitivity[stage]);
    // A user's pattern may match a marker, which no cutting would cure.
    const remaining = toHits(matches, result, rules).filter(
      ({ start, end }) => result[start - 1] !== '[' || result[end] !== ']',
    );
    targets = targetsOf(remaining, false);
  }
  return result;
}
