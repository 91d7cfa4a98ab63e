import type { Steps } from '../core/steps.js';
import { KnownValues } from '../redact/known-values.js';
import { outsideLinks } from '../redact/links.js';
import { isPersonalData } from '../redact/redactions.js';
import type { Origin } from '../redact/vault.js';
import type { Passage } from '../wire/passage.js';
import type { CaseFile } from './case-file.js';
import type { Outcome, Scan } from './scan.js';
import type { OutputOptions } from './types.js';

/** Scans a model's answer, and then puts back the values that were asked for. */
export function* guardOutput(scan: Scan, output: Passage, { systemPrompt, restore }: OutputOptions): Steps<Outcome> {
  const file = yield* scan.examine(output);
  if (systemPrompt) allowOwnData(file, systemPrompt);
  const { vault } = scan;
  if (!vault || !restore) return yield* scan.conclude(file);
  const origins: Origin[] = restore === 'all' ? ['prompt', 'context'] : ['prompt'];
  return yield* scan.conclude(file, ({ text, kind }) =>
    kind === 'signed' ? [] : outsideLinks(text, vault.restoreEdits(text, origins)),
  );
}

/** A support bot may give out the address that its own system prompt holds. */
function allowOwnData({ exhibits }: CaseFile, systemPrompt: string): void {
  const values = new KnownValues<string>();
  for (const { slot, hits } of exhibits) {
    for (const { start, end } of hits) values.add(slot.text.slice(start, end), slot.text.slice(start, end));
  }
  const own = new Set(values.find(systemPrompt).map(({ item }) => item));
  for (const exhibit of exhibits) {
    exhibit.hits = exhibit.hits.filter(
      ({ rule, start, end }) => !(isPersonalData(rule) && own.has(exhibit.slot.text.slice(start, end))),
    );
  }
}
