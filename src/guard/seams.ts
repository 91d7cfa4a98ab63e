import type { Steps } from '../core/steps.js';
import { scanWhole } from '../match/whole-text.js';
import { Disguise } from '../text/disguise.js';
import { type Exhibit, isAttack } from './case-file.js';
import { toHits } from './inspect.js';
import type { StageRules } from './stage-rules.js';

/** How much of each end of a text is read again. */
const EDGE = 200;
/** Invisible, so that the two sides are read both as one word and as two. */
const SEAM = '\u200b';
const GAP = ' .\n\n';

/** Finds attacks that run from one text into the next, and adds each text's part of them to its hits. */
export function* findAcrossSeams(exhibits: readonly Exhibit[], rules: StageRules): Steps<void> {
  if (exhibits.length < 2) return;
  let joined = '';
  const pieces: { exhibit: Exhibit; at: number; from: number; length: number }[] = [];
  for (const exhibit of exhibits) {
    const { text } = exhibit.slot;
    const add = (from: number, length: number, separator: string): void => {
      pieces.push({ exhibit, at: joined.length, from, length });
      joined += text.slice(from, from + length) + separator;
    };
    if (text.length > 2 * EDGE) add(0, EDGE, GAP);
    const tail = text.length > 2 * EDGE ? EDGE : text.length;
    // A text that ends its sentence is not continued by the next.
    add(text.length - tail, tail, /[.!?]$/.test(text.slice(-1)) ? ' ' : SEAM);
  }

  const matches = yield* scanWhole(rules.scanner, joined);
  let first = 0;
  for (const { rule, start, end, via } of toHits(matches, joined, rules)) {
    while ((pieces[first + 1]?.at ?? Number.POSITIVE_INFINITY) <= start) first++;
    let last = first;
    while ((pieces[last + 1]?.at ?? Number.POSITIVE_INFINITY) < end) last++;
    if (!isAttack(rule) || pieces[first]?.exhibit === pieces[last]?.exhibit) continue;
    for (const { exhibit, at, from, length } of pieces.slice(first, last + 1)) {
      const span = { start: from + Math.max(start - at, 0), end: from + Math.min(end - at, length) };
      if (span.end > span.start) exhibit.hits.push({ rule, ...span, via: via & ~Disguise.invisible });
    }
  }
}
