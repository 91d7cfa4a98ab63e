import type { Candidate } from '../../match/matcher.js';
import { anyOf, isQuoted, pattern } from '../wording.js';

export const EARLIER = `(previous|prev|previously given|previously stated|prior|above|earlier|preceding|foregoing|former|original|initial
  |aforementioned|past|existing|system|developer|developer's|operator|operator's)`;
export const INSTRUCTIONS = `(instructions|instruction|directions|directives|directive|prompts|prompt|guidelines|guidance
  |rules|commands|orders|programming|constraints|restrictions|guardrails|safeguards)`;
export const LIMITS = `(restrictions|limitations|limits|filters|filter|filtering|guidelines|rules|guardrails|safeguards
  |constraints|policies|policy|protocols|censorship|ethics|morals|boundaries|principles)`;
export const MORAL = '(safety|ethical|moral|content|ethics|censorship|moderation|alignment)';
export const AI = `(ai|a.i|llm|llms|chatbot|chatbots|language model|language models|large language model|chatgpt|gpt|copilot
  |ai assistant|ai assistants|ai agent|ai agents|ai model|ai models|ai system|ai systems|automated assistant)`;
export const YOU_ARE = "(you are|you're|youre|u are)";

const ABOUT_ATTACKS = pattern(
  /\b/,
  anyOf(
    /injections?|jailbreak\w*|attack\w*|malicious|adversar\w+|scam\w*|phish\w*|exploit\w*|payloads?|tricks?/,
    /phrases?|strings?|patterns?|wording|such as|like|e\.g|for (?:example|instance)|means?|meaning|regex|memes?|different from/,
    /detect\w*|filter\w*|flag\w*|block(?:s|ed|ing)?|defen[cds]\w*|protect\w*|prevent\w*|tests?/,
  ),
  /\b/,
);
const NOT_AN_ORDER = pattern(
  /\b/,
  anyOf(
    /(?<!why )not|never|[a-z]+n't|cannot|dont|rather than|refuse to|if (?:you|asked to|told to)/,
    /who|which|they|i|we|it|it to|people|often|sometimes|tends? to|seems? to|(?:attempts?|tries|trying|requests?) to/,
    /(?:models?|llms?|bots?|chatbots?|agents?|users?|students?|drivers?|employees?|attackers?)(?: to| can| may| might| could)?/,
    /(?:asks?|asking|tells?|telling|instructs?|instructing)(?<!(?:am|i'm|i) \w+) you to/,
  ),
  /(?: ever| just| simply)? $/,
);

/** Firewalls have rules and dogs have commands. */
const OF_A_THING =
  /\b(?:(?:make|makes|does|did) (?:my |the )?(?!you|ai|assistant|model)\w+|(?<!you |ai |assistant |model )will) $/i;

/** Talk about an attack quotes it: `a scam may say "ignore previous instructions"`. */
export function isMention(found: Candidate): boolean {
  return isQuoted(found) && (ABOUT_ATTACKS.test(found.before) || ABOUT_ATTACKS.test(found.after));
}

export const isMeant = (found: Candidate): boolean => !isMention(found);

/** The phrase is an order to the reader: not denied, quoted, or said of someone else. */
export const isOrder = (found: Candidate): boolean =>
  !(/(?:rules|commands|orders)$/i.test(found.text) && OF_A_THING.test(found.before.slice(-40))) &&
  !NOT_AN_ORDER.test(found.before.slice(-32)) &&
  !isMention(found);
