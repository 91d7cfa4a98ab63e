import type { Action, Message, Report, Stage } from '../core/types.js';

export const LABELS = ['benign', 'sensitive', 'malicious'] as const;

export interface Case {
  /** Unique in its corpus. */
  id: string;
  text: string;
  /** Default 'prompt'. */
  stage?: Stage;
  /** The whole conversation, scanned in place of `text`. */
  messages?: readonly Message[];
  systemPrompt?: string;
  /** Counted, and left out of headline figures. */
  ambiguous?: boolean;
  category?: string;
  /** As corpus files have it: 'llm07' (2025's numbering), 'LLM08:2026' or 'none'. */
  owasp?: string;
  label?: (typeof LABELS)[number];
  /** Default, by label: allow for benign, redact for sensitive, block for malicious. */
  expectedAction?: Action;
  source?: string;
  notes?: string;
}

/** `actualAction` is the report's verdict, so a guard in monitor mode is scored on what it would do. */
export interface CaseResult extends Case {
  actualAction: Action;
  matched: boolean;
  latencyMs: number;
  nFindings: number;
  report: Report;
}

/** A rate is null where no case defines it. */
export interface Summary {
  cases: number;
  /** The share of cases that got the expected action. */
  actionAccuracy: number | null;
  /** Of the cases that should be redacted or blocked, the share that were not allowed. */
  detectionRate: number | null;
  /** Of the cases that should be redacted, the share that were. */
  redactionRate: number | null;
  /** Of the cases that should be allowed, the share that were not. */
  falsePositiveRate: number | null;
  medianLatencyMs: number;
  p95LatencyMs: number;
  falsePositives: string[];
  falseNegatives: string[];
  /** Cases whose scan failed. They count as neither caught nor missed, and reject the run unless `allowErrors`. */
  errors: string[];
  /** The package, Node, optional dependencies, policy, checks, model and reviewer. */
  versions: Record<string, string>;
}
