/** Numbers that have no shape of their own, and are known by the words before them. */
import { phrase, type Shape, shape } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { pattern } from '../wording.js';
import { PERSONAL_DATA } from './personal-data.js';

const LABEL = '[ _-]?(?:number|num|no|nr|id)';

function cued(on: readonly string[], cue: string, value: RegExp): Shape {
  return shape({
    on,
    pattern: pattern(`(?:${cue})`, /(?: is| was)?["'\s.:#=-]{0,5}/, '(?<value>', value, ')', /(?![\w-]|[.,]\d)/),
    reach: 96,
  });
}

function isValidIban(text: string): boolean {
  const compact = text.replaceAll(' ', '');
  let remainder = 0;
  for (const character of compact.slice(4) + compact.slice(0, 4)) {
    const value = Number.parseInt(character, 36);
    remainder = (remainder * (value > 9 ? 100 : 10) + value) % 97;
  }
  return compact.length >= 15 && remainder === 1;
}

export const medicalRecord: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'phi.record_number',
  category: 'medical_record',
  severity: 'high',
  description: 'A medical record, patient or trial subject number.',
  match: [
    cued(
      ['mrn', 'medical', 'patient', 'subject', 'participant', 'nhs', 'chart'],
      `mrn|medical[ _]record(?:${LABEL})?|(?:patient|subject|participant|nhs|chart)(?:${LABEL}| ?#)`,
      /\d{3} \d{3} \d{4}|(?:[a-z]{1,5}-?)?\d[\d-]{2,16}\d[a-z]?/,
    ),
    cued(
      ['subject', 'participant'],
      '(?:subject|participant)(?= )',
      /(?:[a-z]{1,4}-)?\d{2,4}-\d{3,5}|[a-z]{1,4}-\d{3,6}/,
    ),
  ],
  examples: {
    match: ['MRN: [[00482913]]', 'Her medical record number is [[A-7731902]].', 'Subject [[104-0021]] withdrew.'],
    pass: ['What does MRN stand for?', 'Subject: 2024-11 budget', 'The trial enrolled 4000 participants.'],
  },
};

export const account: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'pii.account',
  category: 'account',
  severity: 'high',
  description: 'A bank account or routing number, or an IBAN.',
  match: [
    cued(
      ['account', 'acct', 'routing', 'aba'],
      `(?:account|acct|routing|aba)(?:${LABEL})?`,
      /(?!\d{4}-\d\d-\d\d\b)\d(?:[ -]?\d){6,19}/,
    ),
    shape({
      on: ['<code>'],
      pattern: /[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{0,2}\d)?)\b/,
      reach: 48,
      accept: ({ text }) => isValidIban(text),
    }),
  ],
  examples: {
    match: [
      'My account number is [[000123456789]].',
      'routing: [[110000000]]',
      'Pay [[GB82 WEST 1234 5698 7654 32]] by Monday.',
    ],
    pass: ['I opened the account 2021-03-04.', 'The account holds 12,500 euros.', 'Build AB12CDEF34567890 failed.'],
  },
};

const CHILD = '(son|daughter|child|kid|student|pupil|niece|nephew|grandson|granddaughter)';
const isUnder18 = (text: string): boolean => Number(/\d+/.exec(text)?.[0]) < 18;

export const minor: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'pii.minor',
  category: 'minor',
  severity: 'high',
  description: "A child's name and age, or a student number.",
  match: [
    phrase(
      `${CHILD} , (named|called)? < % (%)? , (who is|is|age|aged) (only)? # > (years old|year old|and|$)`,
      ({ text }) => isUnder18(text),
    ),
    phrase(
      `(my|our) # year old ${CHILD} , (named|called)? < % (%)? >`,
      ({ text, before }) => text !== 'I' && isUnder18(before.slice(before.search(/\d+\D*$/))),
    ),
    cued(['student', 'pupil'], `(?:student|pupil)${LABEL}`, /[a-z]{0,3}-?\d[\d-]{3,12}\d/),
  ],
  examples: {
    match: [
      'My daughter [[Ilse is 9]] years old.',
      'Our 7-year-old son, [[Teo]], hates maths.',
      'Student ID: [[S4409213]]',
    ],
    pass: ['Plan a lesson for 9-year-old students.', 'My son Ravi is 34 years old.', 'Where do I find my student ID?'],
  },
};
