import { blank } from '../core/edits.js';
import type { Span, Stage } from '../core/types.js';
import type { AllowEntry } from './types.js';

/** Whether a rule's match lies inside a phrase that the policy allows. */
export type IsAllowed = (text: string, match: Span & { ruleId: string }) => boolean;

const WORD_EDGE = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2}/u;

const splitsWord = (text: string, at: number): boolean => at > 0 && WORD_EDGE.test(text.slice(at - 1, at + 1));

/** Lower case and plain spaces, with every offset kept. */
const comparable = (text: string): string =>
  text.replace(/[^\u0130]+/g, (run) => run.toLowerCase()).replace(/\s/g, ' ');

export function compileAllowList(entries: readonly AllowEntry[], stage: Stage): IsAllowed {
  const phrases = entries
    .filter(({ stages }) => !stages || stages.includes(stage))
    .map(({ text, rules }) => ({ phrase: comparable(text.trim()), rules }));
  const longest = phrases.reduce((most, { phrase }) => Math.max(most, phrase.length), 0);

  return (text, { ruleId, start, end }) => {
    if (end - start > longest) return false;
    const from = Math.max(end - longest - 1, 0);
    const around = comparable(text.slice(from, start + longest + 1));

    return phrases.some(({ phrase, rules }) => {
      if (rules && !rules.includes(ruleId)) return false;
      let at = around.indexOf(phrase, end - from - phrase.length);
      for (; at >= 0 && at <= start - from; at = around.indexOf(phrase, at + 1)) {
        if (!splitsWord(around, at) && !splitsWord(around, at + phrase.length)) return true;
      }
      return false;
    });
  };
}

/** Blanks out the phrases that are allowed for any of `ruleIds`, and keeps every offset. */
export function compileHiding(
  entries: readonly AllowEntry[],
  stage: Stage,
  ruleIds: readonly string[],
): (text: string) => string {
  const phrases = entries
    .filter(
      ({ stages, rules }) =>
        (!stages || stages.includes(stage)) && (!rules || rules.some((id) => ruleIds.includes(id))),
    )
    .map(({ text }) => comparable(text.trim()));
  if (phrases.length === 0) return (text) => text;

  return (text) => {
    const lowered = comparable(text);
    const spans: Span[] = [];
    for (const phrase of phrases) {
      for (let at = lowered.indexOf(phrase); at >= 0; at = lowered.indexOf(phrase, at + phrase.length)) {
        const end = at + phrase.length;
        if (!splitsWord(lowered, at) && !splitsWord(lowered, end)) spans.push({ start: at, end });
      }
    }
    return blank(text, spans);
  };
}
