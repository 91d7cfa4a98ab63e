import type { Limits } from '../core/limits.js';
import type {
  Action,
  AuditEvent,
  Document,
  Layer,
  Message,
  Report,
  Risk,
  Rule,
  Stage,
  Versions,
} from '../core/types.js';
import type { Policy } from '../policy/types.js';
import type { Redaction } from '../redact/strategies.js';
import type { Vault } from '../redact/vault.js';

export interface GuardOptions {
  /** A built-in policy's name, or a policy. Default 'enterprise_default'. */
  policy?: string | Policy;
  /** The layers to run. Default: all that are available. Naming another throws. */
  checks?: Layer | readonly Layer[] | 'both';
  redaction?: Redaction | { default?: Redaction; byRule: Record<string, Redaction> };
  /** 'monitor' reports, and changes and stops nothing. */
  mode?: 'enforce' | 'monitor';
  /** 'open' skips only the check that failed. Limits refuse either way. Default 'closed'. */
  failMode?: 'closed' | 'open';
  limits?: Partial<Limits>;
  /** The native re2 package's constructor, in place of re2js. */
  regexEngine?: unknown;
  onAudit?: (event: AuditEvent) => unknown;
}

export interface ScanOptions {
  signal?: AbortSignal;
  vault?: Vault;
  requestId?: string;
  /** Copied to the audit event. */
  metadata?: Record<string, unknown>;
}

export type ContextOptions = ScanOptions;

export interface OutputOptions extends ScanOptions {
  /** Personal data that the app put in its own system prompt may appear in the reply. */
  systemPrompt?: string;
  /** Puts back the values that the vault took from prompts; 'all' includes those from context. */
  restore?: boolean | 'all';
}

export type SystemRole = 'scan' | 'trust' | 'reject';

export interface ConversationOptions extends ContextOptions {
  /** Default 'trust', since the app wrote its system messages. Use 'scan' or 'reject' on messages from a browser. */
  systemRole?: SystemRole;
}

export type Completion = string | { text: string; usage?: { inputTokens: number; outputTokens: number } };

export interface ChatInput extends OutputOptions {
  prompt: string;
  context?: readonly Document[];
  chat: (prompt: string, options: { signal: AbortSignal }) => Promise<Completion>;
}

export interface ChatResult {
  action: Action | 'refuse' | 'escalate';
  /** The model's cleaned answer, the refusal message, or ''. */
  text: string;
  /** For the prompt, each document and the answer, as far as the call got. */
  reports: readonly Report[];
  riskSummary: Partial<Record<Risk, number>>;
}

export interface Guard {
  scanPrompt(text: string, options?: ScanOptions): Promise<Report>;
  /** One retrieved document or tool result. */
  scanContext(text: string, options?: ContextOptions): Promise<Report>;
  scanOutput(text: string, options?: OutputOptions): Promise<Report>;
  /** The stage defaults to 'prompt'. */
  scanSync(text: string, options?: { stage?: Exclude<Stage, 'tool_call'> } & ContextOptions & OutputOptions): Report;
  /**
   * Redacts every turn. Only the last user message can block; any other that would is replaced by a notice. There is
   * one report for each message, in order, and then one for each tool result nested inside a message.
   */
  scanConversation<M extends Message>(
    messages: readonly M[],
    options?: ConversationOptions,
  ): Promise<{ action: Action; reports: Report[]; messages: M[] }>;
  /** Scans a prompt and its documents, calls the model with what is safe to send, and scans the answer. */
  secureChat(input: ChatInput): Promise<ChatResult>;
  /** The rules in force, after inheritance and overrides. */
  readonly rules: readonly Omit<Rule, 'find'>[];
  readonly versions: Versions;
}
