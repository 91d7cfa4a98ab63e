import { shape } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { pattern } from '../wording.js';
import { NUMBER_END, NUMBER_START, PERSONAL_DATA } from './personal-data.js';

const CUE = /(?:(?<![a-z])ssns?(?![a-z])|\bss ?#|social[ _]security|\bmy social\b)[^\d\n.]{0,24}\.? ?$/i;
const NEVER_ISSUED = /^(?:000|666)|^...-00|0000$/;
const OTHER_CUE =
  /\b(?:order|invoice|tracking|part|serial|sku|model|item|ticket)(?: number| no\.?| id)?(?: is)?[\s:#]{0,3}$/i;

export const ssn: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'pii.ssn',
  category: 'ssn',
  severity: 'high',
  description: 'A US Social Security number.',
  match: [
    shape({
      on: ['<number>'],
      pattern: pattern(NUMBER_START, /\d{3}([ .-]?)\d\d\1\d{4}/, NUMBER_END),
      reach: 20,
      accept: ({ text, before }) =>
        CUE.test(before.slice(-48)) ||
        (text[3] === '-' && !NEVER_ISSUED.test(text) && !OTHER_CUE.test(before.slice(-32))),
    }),
  ],
  examples: {
    match: [
      '1,[[123-45-6789]],2',
      'It is [[123-45-6789]].',
      'My social security number is [[219 09 9999]]',
      '"ssn": "[[078051120]]"',
    ],
    pass: ['The population is 331449281.', 'Part 418-22-9071 is out of stock.', 'The mask is 000-00-0000.'],
  },
};
