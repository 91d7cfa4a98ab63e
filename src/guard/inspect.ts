import { byPosition, wholeCharacters } from '../core/edits.js';
import { estimateTokens, type Limits } from '../core/limits.js';
import type { Steps } from '../core/steps.js';
import type { ScanError, Span, Stage } from '../core/types.js';
import { type Match, Scanner } from '../match/scanner.js';
import type { Located } from '../text/offset-map.js';
import type { Engine } from './engine.js';
import type { ActiveRule, StageRules } from './stage-rules.js';

export interface Hit extends Located {
  rule: ActiveRule;
}

export interface Inspection {
  hits: Hit[];
  errors: ScanError[];
}

/** How much text is scanned between two turns of the event loop. */
export const SLICE = 32_768;

/** Runs every check on one text. */
export function* inspect(engine: Engine, text: string, stage: Stage): Steps<Inspection> {
  const overLimit = checkLimits(text, engine.limits);
  if (overLimit) return { hits: [], errors: [overLimit] };

  const rules = engine.rulesAt(stage);
  const errors: ScanError[] = [];
  const failed = (what: string): void => {
    // What was thrown may quote the text, so it is not copied.
    errors.push({ code: 'check_failed', layer: 'rules', message: `${what} failed.` });
  };

  let matches: Match[] = [];
  try {
    matches = yield* scanInSlices(new Scanner(rules.scanner), text);
  } catch {
    failed('The rules layer');
  }
  for (const rule of rules.functions) {
    try {
      matches = matches.concat(runFunctionRule(rule, text));
    } catch {
      failed(`The find function of rule "${rule.id}" threw, or returned something other than spans of the text, so it`);
    }
  }
  return { hits: toHits(matches, text, rules), errors };
}

export function* scanInSlices(scanner: Scanner, text: string): Steps<Match[]> {
  let at = 0;
  for (; text.length - at > SLICE; at += SLICE) {
    scanner.push(text.slice(at, at + SLICE));
    yield;
  }
  return scanner.end(text.slice(at));
}

function checkLimits(text: string, { maxChars, maxTokens }: Limits): ScanError | undefined {
  if (text.length > maxChars) {
    return { code: 'limit_exceeded', message: `The text is longer than ${maxChars} characters (limits.maxChars).` };
  }
  if (text.length > maxTokens && estimateTokens(text) > maxTokens) {
    return { code: 'limit_exceeded', message: `The text is longer than about ${maxTokens} tokens (limits.maxTokens).` };
  }
  return undefined;
}

function runFunctionRule(rule: ActiveRule, text: string): Match[] {
  const matches: Match[] = [];
  const spans = rule.find?.(text) as Iterable<Span>;
  // An async function is a mistake, and its rejection must not take the process down too.
  if (spans instanceof Promise) spans.catch(() => {});
  for (const { start, end } of spans) {
    const isSpan = Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= text.length;
    // The count stops a generator that never ends.
    if (!isSpan || matches.length > text.length + 1000) throw new RangeError('Not a span of the text.');
    matches.push({ ruleId: rule.id, start, end, via: 0 });
  }
  return matches;
}

/** Drops what the policy allows, and then merges each rule's overlapping matches. */
export function toHits(matches: Match[], text: string, rules: StageRules): Hit[] {
  const hits: Hit[] = [];
  if (matches.length === 0) return hits;
  const latest = new Map<string, Hit>();
  for (const match of matches.sort(byPosition)) {
    if (rules.isAllowed(text, match)) continue;
    const { start, end } = wholeCharacters(text, match);
    const previous = latest.get(match.ruleId);
    if (previous && start < previous.end) {
      previous.end = Math.max(previous.end, end);
      previous.via |= match.via;
    } else {
      const hit = { rule: rules.byId.get(match.ruleId) as ActiveRule, start, end, via: match.via };
      hits.push(hit);
      latest.set(match.ruleId, hit);
    }
  }
  return hits;
}
