import { byPosition, type Edit } from '../core/edits.js';
import type { Risk, Span } from '../core/types.js';
import { labelOf, type Redaction, replacement } from './strategies.js';
import type { Origin, VaultStore } from './vault.js';

/** What redaction needs to know of a rule. */
export interface RedactedBy {
  id: string;
  category: string;
  risk: Risk;
  redaction: Redaction;
  /** Where spans overlap, the lowest rank names the marker. */
  rank: number;
}

export interface Target extends Span {
  rule: RedactedBy;
  /** An attack, cut out of a blocked text. */
  cut?: boolean;
}

/** It has letters and brackets, so no view joins the text on its two sides. */
export const CUT_MARKER = '[REMOVED]';

export const isSecret = (rule: { id: string }): boolean => rule.id.startsWith('secret.');

export const isPersonalData = (rule: RedactedBy): boolean => rule.risk === 'sensitive_information' && !isSecret(rule);

/** The edits that redact `targets`. Overlapping ones become one, so that no fragment of either is left. */
export function redactions(
  text: string,
  targets: readonly Target[],
  vault?: VaultStore,
  origin: Origin = 'prompt',
): Edit[] {
  return overlapping(targets).map(({ start, end, members }) => {
    if (members.some(({ cut }) => cut)) return { start, end, text: CUT_MARKER };
    const { rule } = members.reduce((best, each) => (each.rule.rank < best.rule.rank ? each : best));
    const label = labelOf(rule.category);
    const value = text.slice(start, end);
    const reversible = members.every((each) => isPersonalData(each.rule));
    if (vault && reversible && rule.redaction === 'replace') {
      return { start, end, text: vault.placeholderFor(label, value, rule.id, origin) };
    }
    return { start, end, text: replacement(rule.redaction, value, label) };
  });
}

function overlapping(targets: readonly Target[]): (Span & { members: Target[] })[] {
  const groups: (Span & { members: Target[] })[] = [];
  for (const target of targets.toSorted(byPosition)) {
    const last = groups.at(-1);
    if (last && target.start < last.end) {
      last.end = Math.max(last.end, target.end);
      last.members.push(target);
    } else {
      groups.push({ start: target.start, end: target.end, members: [target] });
    }
  }
  return groups;
}
