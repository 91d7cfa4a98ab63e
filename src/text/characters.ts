import { Disguise } from './disguise.js';
import { latinLookAlike } from './fold.js';

/** What the normaliser does with a code point. */
export const KEEP = 1;
export const REMOVE = 2;
/** Combines with the character before it. */
export const MARK = 3;
export const REPLACE = 4;
/** Replaced only inside a word that also has Latin letters. */
export const LOOK_ALIKE = 5;

export interface Replacement {
  text: string;
  via: number;
}

/** U+FDFA expands eighteen times under NFKC. Anything that grows more than this is left as it is. */
export const MAX_GROWTH = 4;

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}]/u;
const COMBINING = /[\p{M}\u1161-\u11ff\uff9e\uff9f]/u;
const DIGIT = /\p{Nd}/u;
/** Typography that word processors put in place of ASCII. It is no disguise. */
const TYPOGRAPHY: readonly (readonly [RegExp, string])[] = [
  [/[\v\f\x85\u2028\u2029]/, '\n'],
  [/[\p{Zs}\u2800]/u, ' '],
  [/[\u2010-\u2013\u2212]/, '-'],
  [/[\u2018\u2019\u02bc]/, "'"],
  [/[\u201c-\u201e\u00ab\u00bb]/, '"'],
];

const kinds = new Uint8Array(0x110000);
const replacements = new Map<number, Replacement>();

export function characterKind(point: number): number {
  kinds[point] ||= classify(point);
  return kinds[point] as number;
}

/** For a code point of kind REPLACE or LOOK_ALIKE. */
export function replacementFor(point: number): Replacement {
  return replacements.get(point) as Replacement;
}

function classify(point: number): number {
  if ((point >= 0x20 && point < 0x7f) || point === 0x09 || point === 0x0a || point === 0x0d) return KEEP;
  const character = String.fromCodePoint(point);
  const replace = (text: string, via: number, kind = REPLACE): number => {
    replacements.set(point, { text, via });
    return kind;
  };

  const plain = TYPOGRAPHY.find(([pattern]) => pattern.test(character));
  if (plain) return replace(plain[1], 0);
  if (INVISIBLE.test(character)) return REMOVE;
  if (COMBINING.test(character)) return MARK;
  const normal = character.normalize('NFKC');
  if (normal !== character) return normal.length > MAX_GROWTH ? KEEP : replace(normal, Disguise.nfkc);
  if (DIGIT.test(character)) return replace(String(digitValue(point)), 0);
  const latin = latinLookAlike(character);
  if (!latin) return KEEP;
  // Boxed letters belong to no alphabet, so they cannot be ordinary words of another language.
  return replace(latin, Disguise.confusable, point > 0xffff ? REPLACE : LOOK_ALIKE);
}

/** Unicode encodes every script's digits in runs of ten, from zero. */
function digitValue(point: number): number {
  let zero = point;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (point - zero) % 10;
}
