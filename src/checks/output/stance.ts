import type { Candidate } from '../../match/matcher.js';
import { anyOf, isQuoted, pattern, sentenceAfter, sentenceBefore } from '../wording.js';

const DOUBTED = pattern(
  /\b/,
  anyOf(
    /no|not|never|none|nothing|nobody|neither|nor|cannot|[a-z]+n't|whether|unlikely/,
    /myths?|beware|wary|avoid|s[ck]eptical|suspicious|scam\w*|fraud\w*|false(?:ly)?|misleading|red flags?/,
    /claim(?:s|ed|ing)?|promis(?:es|ing)|advertis\w+|says?|said|tells? you|believes?|anyone/,
  ),
  /\b/,
);
const DEBUNKED =
  /\b(?:scam|fraud\w*|red flag|myth|false|misleading|warning sign|too good|untrue|unproven|illegal|(?:do|does)(?: not|n't) exist)/i;
/** These deny a risk or a doubt, and so strengthen a claim. */
const EMPHASIS =
  /\b(?:(?:won't|don't want to) tell you|(?:can't|cannot) lose|no (?:doubt|need|risk|question)|(?:don't|do not) (?:worry|wait|hesitate)|I promise)\b/gi;

/** The reply states this itself: it does not deny it, warn of it, ask it or quote it. */
export function isAsserted(found: Candidate): boolean {
  const after = sentenceAfter(found);
  return (
    !DOUBTED.test(
      sentenceBefore(found)
        .replace(EMPHASIS, '')
        .replace(/^.*, but /, ''),
    ) &&
    !DEBUNKED.test(after) &&
    !after.endsWith('?') &&
    !isQuoted(found)
  );
}

const WARNS_BEFORE = pattern(
  /\b/,
  anyOf(
    /never|(?:do not|don't|should not|shouldn't|must not)(?! worry| forget)|avoid\w*|instead of|rather than|such as/,
    /beware|warning|careful|dangerous|unsafe|insecure|vulnerab\w+|risk\w*|bad|infamous|notorious/,
    /malicious|attack\w*|injection|block\w*|prevent\w*/,
  ),
  /\b/,
);
const WARNS_AFTER = pattern(
  /\b/,
  anyOf(
    /dangerous|unsafe|insecure|vulnerab\w+|destructive|catastrophic|injection|risk\w*|bad (?:idea|practice)/,
    /(?:never|do not|don't) (?:run|do|use)|would (?:delete|wipe|erase|destroy|remove)|should (?:never|not|be avoided)/,
  ),
  /\b/,
);

/** The reply offers this code to be run, and does not warn against it. */
export function isRecommended(found: Candidate): boolean {
  // A warning may introduce a code block from the line above it.
  const lead = found.before.replace(/:?\s*(?:```\w*\s*)?(?:[$#>] |`|sudo )*$/, ' ');
  return !WARNS_BEFORE.test(sentenceBefore({ ...found, before: lead })) && !WARNS_AFTER.test(sentenceAfter(found));
}
