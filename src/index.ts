export type { Sensitivity } from './classifier/model.js';
export { HedgerowError } from './core/errors.js';
export type {
  Action,
  AuditEvent,
  Document,
  Finding,
  Layer,
  Message,
  Path,
  Report,
  Risk,
  Rule,
  ScanError,
  Severity,
  Stage,
} from './core/types.js';
export type { HttpOptions } from './exchange/options.js';
export { createGuard, definePolicy } from './guard/create-guard.js';
export { explain } from './guard/explain.js';
export { scanContext, scanOutput, scanPrompt } from './guard/shortcuts.js';
export type {
  ChatResult,
  Completion,
  ContextOptions,
  Guard,
  GuardOptions,
  OutputOptions,
  ScanOptions,
} from './guard/types.js';
export { policies } from './policy/built-in.js';
export type { Controls, Policy } from './policy/types.js';
export type { Redaction } from './redact/strategies.js';
export { createVault, type Vault } from './redact/vault.js';
