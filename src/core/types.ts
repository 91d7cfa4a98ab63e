export const ACTIONS = ['allow', 'redact', 'block'] as const;
export const TEXT_STAGES = ['prompt', 'context', 'output'] as const;
export const STAGES = [...TEXT_STAGES, 'tool_call'] as const;
export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;
export const RISKS = [
  'prompt_injection',
  'sensitive_information',
  'supply_chain',
  'poisoning',
  'output_handling',
  'excessive_agency',
  'prompt_leakage',
  'retrieval',
  'misinformation',
  'unbounded_consumption',
  'policy_violation',
] as const;

export type Action = (typeof ACTIONS)[number];
export type Stage = (typeof STAGES)[number];
export type TextStage = (typeof TEXT_STAGES)[number];
export type Severity = (typeof SEVERITIES)[number];
/** `policy_violation` is against the app's own rules, and has no OWASP id. */
export type Risk = (typeof RISKS)[number];
export type Layer = 'rules' | 'nlp' | 'semantic' | 'llm';
export type Path = readonly (string | number)[];

/** A range of UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Finding extends Span {
  /** Stable, dotted and never reused: 'injection.override', 'pii.email', 'secret.github'. */
  ruleId: string;
  /** The attack or data type: 'override', 'persona', 'extraction', 'email'. */
  category: string;
  risk: Risk;
  /** The risk's id in each edition of the OWASP LLM Top 10: ['LLM07:2025', 'LLM08:2026']. */
  owasp: readonly string[];
  severity: Severity;
  /** What the policy decided for this finding, in monitor mode too. */
  action: Action;
  layer: Layer;
  /** Which string of a structured input the offsets index. */
  path?: Path;
  /** From the classifier, 0..1. It is 0.5 at the 'balanced' threshold. */
  score?: number;
  /** The disguises removed to see it: ['base64', 'confusable']. */
  via: readonly string[];
  /** A fixed sentence for the rule. It never quotes the text. */
  description: string;
}

export interface ScanError {
  code: string;
  layer?: Layer;
  message: string;
}

export interface Report {
  /** Also in the audit event and in the reply to a blocked request. */
  id: string;
  /** What was done. Always 'allow' in monitor mode. */
  action: Action;
  /** What the policy decided. Differs from `action` only in monitor mode. */
  verdict: Action;
  /** Why the verdict is not 'allow'. */
  reason?: 'rule' | 'sum' | 'error' | 'limit';
  /** What to pass on: the input on allow, the redacted text on redact, '' on block. */
  text: string;
  /** On block: the input with attack spans cut and values redacted. Best effort; absent after an error. */
  sanitized?: string;
  stage: Stage;
  policy: string;
  /** 0..1 severity index, not a probability. */
  riskScore: number;
  /** 0..1 and continuous, over all layers: what ROC curves are drawn from. */
  injectionScore: number;
  findings: readonly Finding[];
  errors: readonly ScanError[];
  /** Parts that are not text, such as images. */
  unscanned: readonly Path[];
}

export interface Versions {
  package: string;
  /** A digest of the resolved policy. */
  policy: string;
  /** 'none' when no model takes part. */
  model: string;
}

export interface AuditEvent extends Omit<Report, 'text' | 'sanitized'> {
  version: 1;
  time: string;
  /** Shared by the events of one request. */
  requestId?: string;
  latencyMs: number;
  versions: Versions;
  metadata?: Record<string, unknown>;
}

export interface Rule {
  id: string;
  risk: Risk;
  severity: Severity;
  description: string;
  /** Findings of one category count once toward the risk score. Default: the id. */
  category?: string;
  /** Default: by the severity and the policy's thresholds. */
  action?: Action;
  /** Default: every stage. */
  stages?: readonly Stage[];
  /** RE2 syntax, matching at most `maxLength` characters (default 256). Give this or `find`. */
  pattern?: string;
  maxLength?: number;
  find?: (text: string) => Iterable<Span>;
}

/** OpenAI's message shape; content is a string or a list of parts. Other fields pass through. */
export interface Message {
  role: string;
  content?: unknown;
}

export interface Document {
  text: string;
  source?: string;
}
