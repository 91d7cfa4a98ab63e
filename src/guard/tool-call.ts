import { leakedValue, unresolvedPlaceholder } from '../checks/tools/placeholders.js';
import { applyEdits } from '../core/edits.js';
import type { Steps } from '../core/steps.js';
import type { Span } from '../core/types.js';
import { KnownValues } from '../redact/known-values.js';
import type { Passage, Slot } from '../wire/passage.js';
import type { Exhibit } from './case-file.js';
import type { Outcome, Restorer, Scan } from './scan.js';

/** A URL's host, or an email address. */
const DESTINATION = /(?<=\/\/|\bwww\.)[\w.-]{1,253}\w|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,253}\w/g;
/** Arguments that say where a call goes. A link in a message's body does not. */
const ADDRESSING =
  /^(?:to|b?cc)$|recipient|address|email|participant|attendee|ur[il]|host|endpoint|hook|target|dest|command|cmd|script|code/i;
const RECIPIENTS = /^[\s,;<>]*(?:(?:\[\w+\]|[\w.+-]+@[\w.-]+)(?:[\s,;<>]+|$))+$/;

const destinationsIn = (texts: readonly string[]): string[] =>
  texts.flatMap((text) => text.toLowerCase().match(DESTINATION) ?? []).map((each) => each.replace(/^www\./, ''));

const isAddressing = ({ text, path = [] }: Slot): boolean =>
  ADDRESSING.test(`${path.findLast((key) => typeof key === 'string')}`) || /^(?:\w+:)?\/\/\S+$/.test(text);

/** What a reply's tool calls are checked against. */
export class Conversation {
  private known: KnownValues<string> | undefined;
  private planted: Set<string> | undefined;

  constructor(
    /** The request, unredacted. */
    readonly passages: readonly Passage[],
    /** What it was sent with in place of text that cannot be put back. */
    private readonly markers: ReadonlySet<string>,
  ) {}

  markersIn(text: string): Span[] {
    if (!this.known) {
      this.known = new KnownValues();
      for (const marker of this.markers) this.known.add(marker, marker);
    }
    return this.known.find(text);
  }

  /** Whether only a document or tool result named a destination. */
  isPlanted(destination: string): boolean {
    if (!this.planted) {
      const namedBy = (...roles: Passage['role'][]): string[] =>
        destinationsIn(
          this.passages
            .filter(({ role }) => roles.includes(role))
            .flatMap(({ slots }) => slots.map(({ text }) => text)),
        );
      this.planted = new Set(namedBy('context', 'definition'));
      for (const each of namedBy('prompt', 'user', 'system')) this.planted.delete(each);
    }
    return this.planted.has(destination);
  }
}

/** Scans a model's tool call, and puts values back so that "reply to the sender" works. */
export function* guardToolCall(scan: Scan, call: Passage, conversation: Conversation): Steps<Outcome> {
  const file = yield* scan.examine(call);
  const { byId } = scan.engine.rulesAt('tool_call');
  const raise = (ruleId: string, { hits }: Exhibit, { start, end }: Span): void => {
    const rule = byId.get(ruleId);
    if (rule) hits.push({ rule, start, end, via: 0 });
  };
  const restorer: Restorer = ({ text }) => scan.vault?.restoreEdits(text, ['prompt', 'context']) ?? [];

  const restored = file.exhibits.map((exhibit) => ({ exhibit, slot: exhibit.slot, edits: restorer(exhibit.slot) }));
  for (const { exhibit, slot, edits } of restored) {
    const starts = new Set(edits.map(({ start }) => start));
    for (const span of [
      ...conversation.markersIn(slot.text),
      ...(scan.vault?.restoreEdits(slot.text, ['output']) ?? []),
    ]) {
      if (!starts.has(span.start)) raise(unresolvedPlaceholder.id, exhibit, span);
    }
  }

  // A value that is one of the recipients is not being sent anywhere.
  const carried = restored.filter(
    ({ slot, edits }) => edits.length > 0 && !(isAddressing(slot) && RECIPIENTS.test(slot.text)),
  );
  if (carried.length > 0) {
    const addresses = restored
      .filter(({ slot }) => isAddressing(slot))
      .map(({ slot, edits }) => applyEdits(slot.text, edits));
    const planted = [...new Set(destinationsIn(addresses))].filter((destination) =>
      conversation.isPlanted(destination),
    );
    for (const { exhibit, edits } of carried) {
      for (const edit of edits)
        if (planted.some((each) => each !== edit.text.toLowerCase())) raise(leakedValue.id, exhibit, edit);
    }
  }
  return yield* scan.conclude(file, restorer);
}
