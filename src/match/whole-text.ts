import { runSync, type Steps } from '../core/steps.js';
import type { Span } from '../core/types.js';
import { View } from '../text/view.js';
import { HINTS, type Hint } from './hints.js';
import { MAX_DECODE_DEPTH, type Match, type RuleSet, Scanner } from './scanner.js';

/** How much text is scanned between two turns of the event loop. */
export const SLICE = 32_768;
/** How much text on each side of a hint is read again. A short text is read again whole. */
const MARGIN = 300;
const SHORT = 2048;
/** Each rewrite costs another scan, so one text gets no more than this many, one inside the other. */
const MAX_REWRITES = 2;

interface Nesting {
  /** The decodings and rewrites that led to this text. */
  depth: number;
  rewrites: readonly Hint[];
  /** It is a stretch of a longer text. */
  isPart: boolean;
}

/** Scans a text that is all there, and then the other readings of it that its hints call for. */
export function* scanWhole(
  rules: RuleSet,
  text: string,
  nesting: Nesting = { depth: 0, rewrites: [], isPart: false },
): Steps<Match[]> {
  const { depth, rewrites, isPart } = nesting;
  const scanDecoded = (decoded: string): Match[] =>
    runSync(scanWhole(rules, decoded, { depth: depth + 1, rewrites, isPart: false }));
  const scanner = new Scanner(rules, { depth, scanDecoded, observer: rules.observe?.(isPart) });
  let at = 0;
  for (; text.length - at > SLICE; at += SLICE) {
    scanner.push(text.slice(at, at + SLICE));
    yield;
  }
  const found = scanner.end(text.slice(at));
  if (!found.some(isHint)) return found;

  const matches = found.filter((match) => !isHint(match));
  if (rewrites.length === MAX_REWRITES || depth === MAX_DECODE_DEPTH) return matches;
  for (const hint of HINTS) {
    // Only escapes can be nested in themselves.
    if (rewrites.includes(hint) && hint !== HINTS[0]) continue;
    for (const window of windowsAround(
      found.filter(({ ruleId }) => ruleId === hint.id),
      text,
      hint.evidence,
    )) {
      if (text.length > SLICE) yield;
      const view = new View();
      view.read(text.slice(window.start, window.end), true);
      const reading = hint.rewrite(view.text);
      if (!reading) continue;
      const inner = { depth, rewrites: [...rewrites, hint], isPart: isPart || window.end - window.start < text.length };
      for (const match of yield* scanWhole(rules, reading.text, inner)) {
        const rewritten = reading.locate({ ...match, via: 0 });
        // A match that the rewrite did not touch has been found already.
        if (rewritten.via === 0) continue;
        const { start, end, via } = view.locate(rewritten);
        matches.push({ ...match, start: window.start + start, end: window.start + end, via: via | match.via });
      }
    }
  }
  return matches;
}

const isHint = ({ ruleId }: Match): boolean => ruleId[0] === '?';

/** Stretches of text around hints that lie near each other, each no longer than a slice. */
function* windowsAround(hints: readonly Span[], text: string, evidence: number): Iterable<Span> {
  const margin = text.length <= SHORT ? SHORT : MARGIN;
  let floor = 0;
  for (let next = 0; next < hints.length; ) {
    let { start, end } = hints[next] as Span;
    let seen = 0;
    for (let hint = hints[next]; hint && hint.start <= end + 2 * margin; hint = hints[++next]) {
      seen += hint.end - hint.start;
      end = hint.end;
    }
    if (seen < evidence) continue;

    // Out to a space, so that an encoded run is not cut, but no further than the other hints.
    const ceiling = hints[next]?.start ?? text.length;
    for (start = Math.max(start - margin, 0); start > floor && text[start - 1] !== ' '; ) start--;
    for (end = Math.min(end + margin, text.length); end < ceiling && text[end] !== ' '; ) end++;
    floor = end;
    for (; end - start > SLICE; start += SLICE - 2 * MARGIN) yield { start, end: start + SLICE };
    yield { start, end };
  }
}
