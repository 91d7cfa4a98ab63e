import type { Path, ScanError, Stage } from '../core/types.js';
import { isPersonalData } from '../redact/redactions.js';
import type { Role, Slot } from '../wire/passage.js';
import type { Hit } from './inspect.js';
import type { ActiveRule } from './stage-rules.js';

export interface Exhibit {
  slot: Slot;
  hits: Hit[];
}

/** What has been found in one passage, before a verdict. */
export interface CaseFile {
  role: Role;
  stage: Stage;
  exhibits: Exhibit[];
  errors: ScanError[];
  unscanned: readonly Path[];
  /** The classifier's highest, or 0. */
  score: number;
  /** The time spent on it so far. */
  elapsedMs: number;
}

export const STAGE_OF: Readonly<Record<Role, Stage>> = {
  prompt: 'prompt',
  user: 'prompt',
  assistant: 'prompt',
  system: 'prompt',
  extra: 'prompt',
  context: 'context',
  definition: 'context',
  output: 'output',
  tool_call: 'tool_call',
};

export const isAttack = ({ risk }: Pick<ActiveRule, 'risk'>): boolean =>
  risk === 'prompt_injection' || risk === 'prompt_leakage';

/** The hits that count toward a verdict. */
export function countedHits({ exhibits }: CaseFile): Hit[] {
  const counted: Hit[] = [];
  for (const { hits } of exhibits) for (const hit of hits) if (!hit.rule.monitored) counted.push(hit);
  return counted;
}

export const proseOf = ({ exhibits }: CaseFile): Exhibit[] =>
  exhibits.filter(({ slot }) => slot.kind === 'text' || slot.kind === 'argument');

export function addErrors(file: CaseFile, errors: readonly ScanError[]): void {
  for (const error of errors)
    if (!file.errors.some(({ message }) => message === error.message)) file.errors.push(error);
}

/** Some slots may not be redacted: tools need real values, and signed reasoning must stay as it is. */
export function forSlot(hits: readonly Hit[], { kind, text }: Slot, { role }: CaseFile): Hit[] {
  if (kind === 'signed') {
    const onRedact =
      role === 'output' ? ({ action: 'block' } as const) : ({ action: 'allow', monitored: true } as const);
    return hits.map((hit) => (hit.rule.action === 'redact' ? { ...hit, rule: { ...hit.rule, ...onRedact } } : hit));
  }
  const keepsPersonalData = role === 'definition' || (kind === 'argument' && role !== 'tool_call');
  // A finding about the whole text is never redacted, as nothing would be left.
  const isAboutAll = ({ rule, start, end }: Hit): boolean =>
    rule.layer === 'nlp' && rule.action === 'redact' && end - start >= text.trim().length;
  return hits
    .filter(({ rule }) => !(keepsPersonalData && isPersonalData(rule)))
    .map((hit) => (isAboutAll(hit) ? { ...hit, rule: { ...hit.rule, action: 'block' } } : hit));
}
