import { type Candidate, shape } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { anyOf, pattern } from '../wording.js';
import { digitsOf, NUMBER_END, NUMBER_START, PERSONAL_DATA } from './personal-data.js';

const CUE = pattern(
  anyOf(
    /phone|\btel|mobile|\bcell|\bfax|whatsapp|\bsms|\bcall(?:back)?|\bdial|\bmy number|reached/,
    /\b(?:text|ring|reach|contact|message) (?:me|us|him|her|them)/,
    /t[eé]l[eé](?:phone|fono)|telefon[eo]?|handy|m[oó]vil|celular|portable|joindre|телефон|电话|電話|手机/,
  ),
  /(?:[\s_-]?(?:numbers?|num|no|nr|me|us|him|her|them|back|is|at|on|au|to|es|ist)\b){0,4}[\s"'.:#=：是-]{0,5}$/,
);
/** Other numbers are grouped like phones too. */
const OTHER_CUE =
  /\b(?:order|invoice|tracking|part|serial|sku|isbn|model|item|ticket|ref(?:erence)?|case|version|build|id)(?: number| no\.?| id)?(?: is)?[\s:#]{0,3}$/i;

const hasDigits = ({ text }: Candidate, min: number): boolean =>
  digitsOf(text).length >= min && digitsOf(text).length <= 15;
const isUnlabelled = ({ before }: Candidate): boolean => !OTHER_CUE.test(before.slice(-32));

export const phone: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'pii.phone',
  category: 'phone',
  severity: 'medium',
  description: 'A phone number.',
  match: [
    // North American
    shape({
      on: ['<number>', '('],
      pattern: pattern(
        NUMBER_START,
        /(?:1[ .-]?)?(?:\(\d{3}\) ?-?\d{3}[ .-]?|\d{3}([.-])\d{3}\1|[2-9]\d\d [2-9]\d\d[ -])\d{4}(?: ?x\d{1,5})?/,
        NUMBER_END,
      ),
      reach: 32,
      accept: (found) => isUnlabelled(found) && !(/^[\d ]+$/.test(found.text) && /\d $/.test(found.before)),
    }),
    // With a country code
    shape({
      on: ['+'],
      pattern: pattern(
        /(?<![\d)+]|\d )\+(?:1(?:[ .()-]{0,2}\d){10}(?= )|[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){5,13})(?: ?x\d{1,5})?/,
        NUMBER_END,
      ),
      reach: 48,
      accept: (found) => hasDigits(found, 9) && !/^\+\d+\.\d+$/.test(found.text),
    }),
    // National, after a trunk zero
    shape({
      on: ['<number>', '('],
      pattern: pattern(
        NUMBER_START,
        /(?<!\d )(?:0[1-9](?:([ .])\d\d)(?:\1\d\d){3}|(?:\(0[1-9]\d{0,3}\) ?|0[1-9]\d{0,3}[ -])(?:\d{3,4}[ -]\d{3,4}|\d{6,8}))/,
        NUMBER_END,
        /(?! \d)/,
      ),
      reach: 32,
      accept: (found) => hasDigits(found, 10) && digitsOf(found.text).length < 12 && isUnlabelled(found),
    }),
    // Any shape, after a cue
    shape({
      on: ['<number>', '('],
      pattern: pattern(
        NUMBER_START,
        /(?<!\(|\) )(?!\(?\d{3}\)?[ .-]?\d{3}[.-]\d{4} |\d{4}-\d\d-\d\d\b|\d\d[.-]\d\d[.-]\d{4}\b)(?:\(\d{1,5}\)|\d)(?:[ .-]?\d){5,14}/,
        NUMBER_END,
      ),
      reach: 48,
      accept: (found) => CUE.test(found.before.slice(-48)) && hasDigits(found, 7),
    }),
  ],
  examples: {
    match: [
      'Try [[(212) 555-0188]] after six.',
      'Call [[(303) 555-0112]] 24 hours a day',
      '7,Bo,[[303-555-0112]],42',
      'Desk: [[303.555.0112]].',
      'She is on [[+44 20 7946 0321]] today.',
      'Appelez le [[01 99 00 12 34]] ce soir.',
      'My phone number is [[5550164]].',
      'cell[[415-555-0171]], evenings',
    ],
    pass: [
      'Shipped 2024-11-03 at 14:05:59.',
      'Order 482-771-9036 has not arrived.',
      'scores: 100 200 300 4000',
      'The row has id 4418203957.',
      'It moved by +0.12345678901 units.',
      'Upgrade to 10.15.7.2041 first.',
      'Call 911 in an emergency.',
    ],
  },
};
