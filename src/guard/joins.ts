import { applyEdits, type Edit } from '../core/edits.js';
import type { Steps } from '../core/steps.js';
import { isSecret } from '../redact/redactions.js';
import { OffsetMap } from '../text/offset-map.js';
import type { Slot } from '../wire/passage.js';
import { addErrors, type CaseFile, forSlot } from './case-file.js';
import type { Engine } from './engine.js';
import { inspect } from './inspect.js';

/**
 * A redaction that leaves no letter or digit can join the text on its two sides into a new attack or number, so such
 * a text is scanned once more. If something new appears, this adds it to `file` as a block and returns true.
 */
export function* checkJoins(engine: Engine, file: CaseFile, edits: ReadonlyMap<Slot, Edit[]>): Steps<boolean> {
  let joined = false;
  for (const exhibit of file.exhibits) {
    const own = edits.get(exhibit.slot) ?? [];
    if (own.every(({ text }) => /[\p{L}\d]/u.test(text))) continue;
    // With its value gone, `the password is` would read to the classifier as a request for it.
    const sensitivity = exhibit.hits.some(({ rule }) => isSecret(rule))
      ? undefined
      : engine.policy.sensitivity[file.stage];
    const { hits, errors } = yield* inspect(engine, applyEdits(exhibit.slot.text, own), file.stage, sensitivity);
    addErrors(file, errors);
    joined ||= errors.length > 0 && !engine.failOpen;

    const map = new OffsetMap();
    for (const { start, end, text } of own) map.record(start, end, text.length, 0);
    const spans = new Set(own.map(({ start, end }) => `${start}-${end}`));
    for (const hit of forSlot(hits, exhibit.slot, file)) {
      const located = map.locate(hit);
      // A mask that is itself taken for a value is nothing new.
      if (hit.rule.action === 'allow' || spans.has(`${located.start}-${located.end}`)) continue;
      exhibit.hits.push({ ...located, rule: { ...hit.rule, action: 'block' } });
      joined = true;
    }
  }
  return joined;
}
