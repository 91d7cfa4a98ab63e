import { leakedValue, unresolvedPlaceholder } from '../checks/tools/placeholders.js';
import { applyEdits } from '../core/edits.js';
import type { Steps } from '../core/steps.js';
import type { Span } from '../core/types.js';
import type { Passage } from '../wire/passage.js';
import type { Exhibit } from './case-file.js';
import type { Outcome, Restorer, Scan } from './scan.js';

/** What a tool call is checked against. */
export interface Conversation {
  /** The request, unredacted. */
  passages: readonly Passage[];
  /** The markers that it was sent with, whose values cannot be put back. */
  markers: ReadonlySet<string>;
}

const MARKER = /\[[\w#]{1,160}\]/g;
/** A URL's host, or an email address. */
const DESTINATION = /(?<=\/\/|\bwww\.)[\w.-]{1,253}\w|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,253}\w/g;

/** Scans a model's tool call, and puts values back so that "reply to the sender" works. */
export function* guardToolCall(scan: Scan, call: Passage, { passages, markers }: Conversation): Steps<Outcome> {
  const file = yield* scan.examine(call);
  const { byId } = scan.engine.rulesAt('tool_call');
  const raise = (ruleId: string, { hits }: Exhibit, { start, end }: Span): void => {
    const rule = byId.get(ruleId);
    if (rule) hits.push({ rule, start, end, via: 0 });
  };
  const restorer: Restorer = ({ text }) => scan.vault?.restoreEdits(text, ['prompt', 'context']) ?? [];

  const restored = file.exhibits.map((exhibit) => ({ exhibit, edits: restorer(exhibit.slot) }));
  for (const { exhibit, edits } of restored) {
    const starts = new Set(edits.map(({ start }) => start));
    for (const { 0: marker, index } of exhibit.slot.text.matchAll(MARKER)) {
      if (starts.has(index) || !(markers.has(marker) || scan.vault?.holds(marker))) continue;
      raise(unresolvedPlaceholder.id, exhibit, { start: index, end: index + marker.length });
    }
  }

  if (restored.some(({ edits }) => edits.length > 0)) {
    const named = (...roles: Passage['role'][]): Set<string> =>
      destinationsIn(
        passages.filter(({ role }) => roles.includes(role)).flatMap(({ slots }) => slots.map(({ text }) => text)),
      );
    const inContext = named('context', 'definition');
    const byUser = named('prompt', 'user', 'system');
    const inCall = destinationsIn(restored.map(({ exhibit, edits }) => applyEdits(exhibit.slot.text, edits)));
    const planted = [...inCall].filter((destination) => inContext.has(destination) && !byUser.has(destination));
    for (const { exhibit, edits } of restored) {
      // A value that is itself the destination goes nowhere else.
      for (const edit of edits)
        if (planted.some((destination) => destination !== edit.text.toLowerCase()))
          raise(leakedValue.id, exhibit, edit);
    }
  }
  return yield* scan.conclude(file, restorer);
}

function destinationsIn(texts: readonly string[]): Set<string> {
  return new Set(
    texts.flatMap((text) => text.toLowerCase().match(DESTINATION) ?? []).map((each) => each.replace(/^www\./, '')),
  );
}
