import { HedgerowError } from '../core/errors.js';
import { printable } from '../core/printable.js';
import type { AuditEvent, Finding, Report } from '../core/types.js';
import { nearest } from '../core/validate.js';

const VERDICTS = { allow: 'allowed', redact: 'redacted', block: 'blocked' } as const;
const REASONS = {
  rule: '',
  sum: ' because its findings add up to the block threshold',
  error: ' because it could not be fully checked',
  limit: ' because it is over a limit',
} as const;

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const escapeMarkdown = (text: string): string =>
  text.replace(/[\\`*[\]<>&|~]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)/gi, '\\$&');

const FORMATS: Readonly<Record<string, (headline: string, items: readonly string[]) => string>> = {
  text: (headline, items) => [headline, ...items.map((item) => `- ${item}`)].join('\n'),
  markdown: (headline, items) =>
    [`**${escapeMarkdown(headline)}**\n`, ...items.map((item) => `- ${escapeMarkdown(item)}`)].join('\n'),
  html: (headline, items) =>
    `<p>${escapeHtml(headline)}</p>${items.length > 0 ? `<ul>${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ul>` : ''}`,
};

/** Says in words what a scan decided and why. It never quotes the scanned text. */
export function explain(
  report: Report | AuditEvent,
  { format = 'text' }: { format?: 'text' | 'markdown' | 'html' } = {},
): string {
  const render = Object.hasOwn(FORMATS, format) ? FORMATS[format] : undefined;
  if (!render)
    throw new HedgerowError(
      'invalid_option',
      `explain has no format "${format}". ${nearest(`${format}`, Object.keys(FORMATS))}`,
    );
  if (!Array.isArray(report?.findings))
    throw new HedgerowError('invalid_input', 'explain takes a report or an audit event.');

  const { stage, action, verdict, reason, policy, riskScore, findings, errors, unscanned } = report;
  const outcome = `${action === verdict ? 'was' : 'was only monitored, and would have been'} ${VERDICTS[verdict]}${REASONS[reason ?? 'rule']}`;
  const headline = `The ${stage.replace('_', ' ')} ${outcome} (policy ${policy}, risk ${riskScore}).`;
  const items = [
    ...findings.map(describe),
    ...errors.map(({ code, message }) => `Error ${code}: ${message}`),
    ...unscanned.map((path) => `Not text, so not scanned: ${path.join('.') || 'the body'}`),
  ];
  return render(printable(headline), items.map(printable));
}

function describe({ ruleId, description, action, severity, owasp, path, start, end, via }: Finding): string {
  const place = `${path?.length ? `${path.join('.')} ` : ''}at ${start}-${end}${via.length > 0 ? ` via ${via.join(', ')}` : ''}`;
  return `${ruleId} ${place}: ${description} (${[action, severity, ...owasp].join(', ')})`;
}
