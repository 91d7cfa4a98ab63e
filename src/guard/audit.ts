import type { AuditEvent, Report } from '../core/types.js';
import type { Engine } from './engine.js';
import type { ScanOptions } from './types.js';

const warned = new WeakSet<object>();

/** A callback's first failure goes to the console. The error's message may quote the text, so only its type is shown. */
export function warnOnce(name: string, callback: object, error: unknown): void {
  if (warned.has(callback)) return;
  warned.add(callback);
  console.warn(
    `hedgerow: ${name} failed with ${error instanceof Error ? error.name : typeof error}. Later failures are not shown.`,
  );
}

/** Calls a user's listener, which may never break a scan. */
export function notify<A extends unknown[]>(name: string, listener: (...args: A) => unknown, ...args: A): void {
  const warn = (error: unknown): void => warnOnce(name, listener, error);
  try {
    Promise.resolve(listener(...args)).catch(warn);
  } catch (error) {
    warn(error);
  }
}

export function audit(engine: Engine, report: Report, latencyMs: number, { requestId, metadata }: ScanOptions): void {
  if (!engine.onAudit) return;
  const { text: _text, sanitized: _sanitized, ...record } = report;
  const event: AuditEvent = {
    version: 1,
    time: new Date().toISOString(),
    ...record,
    latencyMs,
    versions: engine.versions,
  };
  if (requestId !== undefined) event.requestId = requestId;
  if (metadata !== undefined) event.metadata = metadata;
  notify('onAudit', engine.onAudit, event);
}
