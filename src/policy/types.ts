import type { Sensitivity } from '../classifier/model.js';
import type { Action, Rule, Severity, Stage } from '../core/types.js';

/** What a block turns into. */
export interface Controls {
  blockedPrompt?: 'block' | 'refuse' | 'escalate';
  blockedContext?: 'drop' | 'block' | 'refuse' | 'escalate';
  blockedOutput?: 'block' | 'refuse' | 'escalate';
  refusalMessage?: string;
}

/** A 'monitor' finding is reported and counts toward nothing. `stages` limits the override, not the rule. */
export type Override =
  'on' | 'off' | 'monitor' | { action?: Action; severity?: Severity; monitor?: boolean; stages?: readonly Stage[] };

export interface AllowEntry {
  text: string;
  rules?: readonly string[];
  stages?: readonly Stage[];
}

export interface Policy {
  $schema?: string;
  version?: 1;
  name?: string;
  description?: string;
  /** Default 'enterprise_default'. */
  extends?: string | Policy;
  rules?: readonly Rule[];
  /** By rule id or prefix ('pii.*'); one that matches no rule throws. */
  overrides?: Record<string, Override>;
  /** Whole values or phrases that raise no finding, hidden from the classifier too. The text around them is still scanned. */
  allow?: readonly (string | AllowEntry)[];
  thresholds?: { redactAt?: number; blockAt?: number };
  /** The classifier's operating point. Default 'balanced'. */
  sensitivity?: Sensitivity | Partial<Record<Stage, Sensitivity>>;
  controls?: Controls;
}
