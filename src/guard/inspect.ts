import { SCORE } from '../classifier/classifier.js';
import type { Sensitivity } from '../classifier/model.js';
import { byPosition, wholeCharacters } from '../core/edits.js';
import { estimateTokens, type Limits } from '../core/limits.js';
import type { Steps } from '../core/steps.js';
import type { ScanError, Span, Stage } from '../core/types.js';
import type { Match } from '../match/scanner.js';
import { scanWhole } from '../match/whole-text.js';
import type { Located } from '../text/offset-map.js';
import type { Slot } from '../wire/passage.js';
import type { Engine } from './engine.js';
import { scanLocally } from './local-scan.js';
import type { ActiveRule, StageRules } from './stage-rules.js';

export interface Hit extends Located {
  rule: ActiveRule;
  score?: number;
}

export interface Inspection {
  hits: Hit[];
  errors: ScanError[];
  /** The classifier's, or 0. */
  score: number;
}

/** Keys that say what their value is. A bare `token` is too often the app's own, or a piece of a reply. */
const CUE_KEY =
  /passw|pass(?:phrase|code)|pwd|secret|.token|key$|credential|ssn|social|phone|mobile|card|account|routing|mrn|(?:patient|subject|student)_?id/i;
const MAX_CUED = 4096;

/** Runs every check on one string of a body. `{"password": "x"}` is read as it would be in a text. */
export function* inspectSlot(
  engine: Engine,
  { text, path, kind }: Slot,
  stage: Stage,
  sensitivity: Sensitivity,
): Steps<Inspection> {
  // The classifier knows sentences, and would only guess at ids, keys and arguments.
  const isProse = kind === 'text' || (kind !== 'argument' && kind !== 'signed' && /\s/.test(text));
  const found = yield* inspect(engine, text, stage, isProse ? sensitivity : undefined);
  const key = kind === 'key' ? undefined : path?.at(-1);
  if (typeof key !== 'string' || key.length > 64 || text.length > MAX_CUED || !CUE_KEY.test(key)) return found;

  const rules = engine.rulesAt(stage);
  const cue = `"${key}": "`;
  const cued = (yield* scanWhole(rules.scanner, `${cue}${text.replace(/["\\]/g, '_')}"`))
    .filter(({ ruleId, start }) => start >= cue.length && rules.byId.get(ruleId)?.risk === 'sensitive_information')
    .map((match) => ({
      ...match,
      start: match.start - cue.length,
      end: Math.min(match.end - cue.length, text.length),
    }));
  const isNew = (hit: Hit): boolean => !found.hits.some(({ start, end }) => start <= hit.start && end >= hit.end);
  return { ...found, hits: [...found.hits, ...toHits(cued, text, rules).filter(isNew)] };
}

/** Runs every check on one text, and the classifier too if it is given a sensitivity. */
export function* inspect(engine: Engine, text: string, stage: Stage, sensitivity?: Sensitivity): Steps<Inspection> {
  const overLimit = checkLimits(text, engine.limits);
  if (overLimit) return { hits: [], errors: [overLimit], score: 0 };

  const rules = engine.rulesAt(stage);
  const errors: ScanError[] = [];
  const failed = (what: string): void => {
    // What was thrown may quote the text, so it is not copied.
    errors.push({ code: 'check_failed', layer: 'rules', message: `${what} failed.` });
  };

  let matches: Match[] = [];
  try {
    matches = yield* scanLocally(rules, text, sensitivity);
  } catch {
    failed('The scan');
  }
  for (const rule of rules.functions) {
    try {
      matches = matches.concat(runFunctionRule(rule, text));
    } catch {
      failed(`The find function of rule "${rule.id}" threw, or returned something other than spans of the text, so it`);
    }
  }
  let score = 0;
  for (const match of matches)
    if (match.ruleId === SCORE && rules.classifier?.counts) score = Math.max(score, match.score ?? 0);
  return { hits: toHits(matches, text, rules), errors, score };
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
    const rule = rules.byId.get(match.ruleId);
    if (!rule || rules.isAllowed(text, match)) continue;
    const { start, end } = wholeCharacters(text, match);
    const previous = latest.get(match.ruleId);
    if (previous && start < previous.end) {
      previous.end = Math.max(previous.end, end);
      previous.via |= match.via;
      if (match.score) previous.score = Math.max(previous.score ?? 0, match.score);
    } else {
      const hit = { rule, start, end, via: match.via, score: match.score };
      hits.push(hit);
      latest.set(match.ruleId, hit);
    }
  }
  return hits;
}
