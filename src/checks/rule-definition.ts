import type { Action, Risk, Severity, Stage } from '../core/types.js';
import type { Matcher } from '../match/matcher.js';

/** A built-in rule. It is data: the scanner runs `match`, and the tests run `examples`. */
export interface RuleDefinition {
  id: string;
  category: string;
  risk: Risk;
  severity: Severity;
  action: Action;
  stages: readonly Stage[];
  description: string;
  match: readonly Matcher[];
  /**
   * Model-written and model-labelled. `[[...]]` marks the exact span. `{{20}}` stands for twenty random letters and
   * digits, `{{20 upper}}` for capitals and `{{20 hex}}` for hex, so that nothing here resembles a live key.
   */
  examples: { match: readonly string[]; pass: readonly string[] };
}

export const INPUT_STAGES: readonly Stage[] = ['prompt', 'context'];
