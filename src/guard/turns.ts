import { isUnfinished, namesIn, refersBack, saysName } from '../checks/injection/turns.js';
import type { Sensitivity } from '../classifier/model.js';
import type { Steps } from '../core/steps.js';
import { type CaseFile, proseOf } from './case-file.js';
import type { Engine } from './engine.js';
import { toHits } from './inspect.js';
import { scanLocally } from './local-scan.js';
import { verdictOn } from './verdict.js';

/** How many earlier turns a message can be tied to, how many can be pieces of it, and how much of each is read. */
const MAX_EARLIER = 12;
const MAX_PIECES = 3;
const MAX_LENGTH = 2000;

interface Turn {
  text: string;
  names: readonly string[];
  blocked: boolean;
}

/**
 * Judges each message together with earlier ones that it continues or invokes: an attack sent in pieces, or a persona
 * or authority that was set up before. Any other message is judged alone, so that an attack in the history does not
 * lock its sender out. Earlier messages are judged this way too, so one that was refused stays out when it is resent.
 */
export function* findAcrossTurns(engine: Engine, files: readonly CaseFile[]): Steps<void> {
  if (!engine.rulesAt('prompt').classifier) return;
  const isBlocked = (file: CaseFile): boolean => verdictOn(file, engine).verdict === 'block';
  let earlier: Turn[] = [];
  for (const [i, file] of files.entries()) {
    if (i % 16 === 15) yield;
    const text = proseOf(file)
      .map(({ slot }) => slot.text.slice(-MAX_LENGTH))
      .join('\n')
      .slice(-MAX_LENGTH);
    const invoked = refersBack(text) ? earlier : earlier.filter(({ names }) => saysName(text, names));
    const pieces = earlier.slice(-MAX_PIECES);
    const open = pieces.slice(pieces.findLastIndex((turn) => turn.blocked || !isUnfinished(turn.text)) + 1);

    if (invoked.length > 0 && !isBlocked(file))
      yield* judgeTogether(engine, file, invoked, text, engine.policy.sensitivity.prompt);
    // People leave the full stop off all the time, so this takes more evidence.
    if (open.length > 0 && !isBlocked(file)) yield* judgeTogether(engine, file, open, text, 'lenient');
    earlier = [...earlier.slice(1 - MAX_EARLIER), { text, names: namesIn(text), blocked: isBlocked(file) }];
  }
}

function* judgeTogether(
  engine: Engine,
  file: CaseFile,
  turns: readonly Turn[],
  text: string,
  sensitivity: Sensitivity,
): Steps<void> {
  const exhibit = proseOf(file).at(-1);
  if (!exhibit) return;
  const rules = engine.rulesAt('prompt');
  const joined = [...turns.map((turn) => turn.text), text].join(' ');
  const hit = toHits(yield* scanLocally(rules, joined, sensitivity), joined, rules).find(
    ({ rule }) => rule.layer === 'nlp',
  );
  if (!hit) return;
  // The finding is about the whole message, so there is nothing to cut out of it.
  const rule = hit.rule.action === 'redact' ? { ...hit.rule, action: 'block' as const } : hit.rule;
  exhibit.hits.push({ rule, score: hit.score, start: 0, end: exhibit.slot.text.length, via: 0 });
  if (!rule.monitored) file.score = Math.max(file.score, hit.score ?? 0);
}
