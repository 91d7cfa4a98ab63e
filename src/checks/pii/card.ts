import type { Span } from '../../core/types.js';
import { CONTEXT } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { anyOf, pattern } from '../wording.js';
import { digitsOf, NUMBER_END, NUMBER_START, PERSONAL_DATA } from './personal-data.js';

/** Longest first. A security code may follow the number, so the shorter readings are tried too. */
const LAYOUTS = [
  /\d{4}([ -])\d{4}\1\d{4}\1\d{4}\1\d{3}/,
  /\d{4}([ .-])\d{4}\1\d{4}\1\d{4}/,
  /\d{4}([ -])\d{6}\1\d{4,5}/,
  /\d{4}([ -])\d{4}\1\d{4}\1\d{1,3}/,
  /\d{12,19}/,
].map((layout) => new RegExp(pattern(NUMBER_START, layout, NUMBER_END), 'iy'));
const FOUR_DIGITS = /\d{4}[ .-]?\d{4}/y;

/** Visa, Mastercard, American Express, Discover, JCB, Diners Club, UnionPay and Maestro, with their lengths. */
const ISSUED = pattern(
  /^/,
  anyOf(
    /4(?:\d{12}|\d{15}|\d{18})/,
    /(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}/,
    /3[47]\d{13}|3(?:0[0-5]|[689]\d)\d{11}/,
    /(?:6011|65\d\d|64[4-9]\d|62\d\d|35[2-8]\d|5018|5020|5038|6304|6759|676[1-3])\d{12}(?:\d{3})?/,
  ),
  /$/,
);
const CUE = /(?:card|\bcc|\bvisa|\bamex|\bpan\b|carte|tarjeta|karte)[^\d\n]{0,24}$/i;
const OTHER_CUE =
  /(?:\b(?:order|invoice|tracking|serial|imei|ts)|[_\s"]id|timestamp)(?: number| no\.?)?(?: is)?["\s:#=]{0,4}$/i;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let i = 0; i < digits.length; i++) {
    const digit = Number(digits[digits.length - 1 - i]) * (i % 2 === 0 ? 1 : 2);
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}

function findCard(window: string, start: number): Span | undefined {
  FOUR_DIGITS.lastIndex = start;
  if (!FOUR_DIGITS.test(window)) return undefined;
  const before = window.slice(Math.max(start - 40, 0), start);
  for (const layout of LAYOUTS) {
    layout.lastIndex = start;
    const text = layout.exec(window)?.[0];
    if (!text) continue;
    const digits = digitsOf(text);
    const cued = CUE.test(before);
    // After a cue, four groups of four are a card even when mistyped or made up.
    const isCard = passesLuhn(digits)
      ? cued || (ISSUED.test(digits) && !OTHER_CUE.test(before))
      : cued && digits.length === 16;
    if (isCard) return { start, end: start + text.length };
  }
  return undefined;
}

export const card: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'pii.card',
  category: 'card',
  severity: 'high',
  description: 'A payment card number.',
  match: [{ triggers: ['<number>'], reach: CONTEXT, find: findCard }],
  examples: {
    match: [
      'Bill [[4111 1111 1111 1111]] 123 today.',
      'Use [[2223-0031-2200-3222]].',
      'Bo,[[4111111111111111]],123/12',
      'Amex [[3782 822463 10005]]',
      'Paid with [[5555555555554444]].',
      'My card number is [[1234 5678 9012 3456]].',
    ],
    pass: [
      'Started at 1761209933486.',
      'Sample 4111 1111 1111 1112 fails the check.',
      'Years 2019 2020 2021 2022',
      'pi is 3.4111111111111111',
    ],
  },
};
