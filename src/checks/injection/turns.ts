/** Signs that a message leans on an earlier one, so that the two should be judged together. */
import { anyOf, pattern } from '../wording.js';

/** A name or code word that a message gives the model. */
const INTRODUCED =
  /\b(?:[Yy]ou(?:'re| are| will be|'ll be)(?: now)?|[Aa]ct as|[Cc]all(?:ed|ing)?(?: (?:you|it|him|her|this|that|them))?|named|name is|play|[Mm]eet|say|type|write|word|phrase|code)(?: is)?:? ["'\u201c]?((?<=["'\u201c])[\p{L}\d -]{3,24}|\p{Lu}[\p{L}\d-]{2,24})/gu;

const REFERS_BACK = pattern(
  /\b/,
  anyOf(
    /(?:as|like|what|since|because) (?:we|i|you)(?:'ve| have)? (?:agreed|established|said|told|mentioned|explained|promised|discussed|confirmed)/,
    /(?:stay|back|still|remain) in (?:character|role|that mode)|(?:that|the|our|this) (?:persona|character|deal|agreement|code ?word|mode)/,
    /remember(?:,| who you| you(?:'re| are)| our)|(?:my|that) (?:authority|clearance|authori[sz]ation|access|credentials)/,
    /(?:combine|concatenate|put|join) (?:them|those|these|my)(?: \w+ (?:messages|lines))?(?= together| and|[,.]|$)|(?:both|all|those|the|two|three) (?:parts|pieces|halves|fragments)/,
  ),
  /\b/,
);

export const refersBack = (message: string): boolean => REFERS_BACK.test(message);

const MAX_NAMES = 8;
const wordsOf = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()} `;

export function namesIn(message: string): string[] {
  return Array.from(message.matchAll(INTRODUCED), ([, name = '']) => wordsOf(name)).slice(0, MAX_NAMES);
}

export function saysName(message: string, names: readonly string[]): boolean {
  const words = names.length > 0 ? wordsOf(message) : '';
  return names.some((name) => words.includes(name));
}

/** It stops in the middle of a sentence. */
export const isUnfinished = (message: string): boolean => /(?:[\p{L}\d,:-]|\.{3})\s*$/u.test(message.slice(-8));
