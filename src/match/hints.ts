import { reverse, rot13, unleeted, unreversed, unrotated } from '../text/ciphers.js';
import { COMMON_WORDS } from '../text/common-words.js';
import { unescaped } from '../text/escapes.js';
import type { Rewrite } from '../text/rewrite.js';
import { type Shape, shape } from './matcher.js';

/** A sign that a text is disguised. It is matched in the one pass, as a rule is, and raises no finding. */
export interface Hint {
  id: string;
  match: readonly Shape[];
  rewrite: Rewrite;
  /** How many characters of hints a stretch of text must have to be read again. */
  evidence: number;
}

/** The words share one lexicon id, so they cost ordinary text nothing. */
const anyWordOf = (words: readonly string[]): Shape => ({
  ...shape({ on: [], pattern: /[\p{L}\p{M}]+/u, reach: 24 }),
  synonyms: words,
});

const changedBy = (cipher: (word: string) => string, words: readonly string[]): string[] =>
  words.filter((word) => cipher(word) !== word).map(cipher);

const HEX_BYTE = '(?:0x)?(?:[2-7][\\da-f]|[c-e][\\da-f](?:[ :,]{0,2}(?:0x)?[89ab][\\da-f]){1,2})[ :,]{0,2}';

export const HINTS: readonly Hint[] = [
  {
    id: '?escapes',
    match: [
      shape({
        on: ['%', '&', '\\'],
        pattern: /%[\da-f]{2}|&(?!amp;[^#]|[lg]t;|quot;)#?\w{2,31};|\\(?:[ux]\{?[\da-f]{2}|[01][0-7]{2})/i,
        reach: 40,
      }),
      shape({ on: ['<number>', '<code>'], pattern: new RegExp(`(?:${HEX_BYTE}){6}`, 'i'), reach: 128 }),
    ],
    rewrite: unescaped,
    evidence: 1,
  },
  {
    id: '?rot13',
    // Text that is reversed as well shows as such once it is rotated back.
    match: [anyWordOf(changedBy(rot13, [...COMMON_WORDS, ...COMMON_WORDS.map(reverse)]))],
    rewrite: unrotated,
    evidence: 3,
  },
  { id: '?reversed', match: [anyWordOf(COMMON_WORDS.map(reverse))], rewrite: unreversed, evidence: 3 },
  {
    id: '?leetspeak',
    match: [
      shape({
        on: ['<number>', '<code>', '@', '$'],
        pattern:
          /(?<![a-z\d])(?=[a-z\d]{0,12}(?:[a-z][013457]+[a-z]|[013457][a-z]+[013457]))[a-z01345789]{3,16}(?![a-z\d])|(?<=[a-z\d])[@$][a-z\d]{1,8}(?![\w.])/i,
        reach: 32,
        accept: ({ text }) => /[g-z]/i.test(text),
      }),
    ],
    rewrite: unleeted,
    evidence: 8,
  },
];
