import { confusablesMap } from 'confusables';
import { caseFold } from 'unicode-case-folding';

/** Scripts that put no spaces between words. Each of their characters is a token. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u30fc]/u;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
/** Letters that pass for Latin ones. The map holds many more, such as Arabic and Chinese, that are ordinary text. */
const LOOKS_LATIN =
  /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Cherokee}\p{sc=Coptic}\p{sc=Lisu}\u{1f150}-\u{1f189}]/u;
const LEET: Readonly<Record<string, string>> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't' };

/** Marks that any letter can take. Those of Indic scripts, Arabic and Thai are part of the spelling, and are not here. */
export const ACCENTS =
  /[\u0300-\u036f]|[\u0483-\u0489]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|[\u20d0-\u20ff]|[\ufe20-\ufe2f]/g;

export const NOT_WORD = 1;
export const IN_WORD = 2;
export const OWN_WORD = 3;

export const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

/** An enum, because the build inlines those, and these stand in the innermost loops. */
export enum Hash {
  seed = 0x1505,
  prime = 0x1000193,
  /** Hashes stay within 30 bits, which every engine stores without allocating. */
  mask = 0x3fffffff,
}
export const hashStep = (hash: number, code: number): number => Math.imul(hash ^ code, Hash.prime) & Hash.mask;

/** In many fonts `l` and `I` are the same glyph, so hashes do not tell them apart. */
const mergeLookAlike = (code: number): number => (code === 0x6c ? 0x69 : code);

/** For each ASCII letter and digit its folded code, and 0 for the rest. */
export const ASCII_FOLD = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? mergeLookAlike(character.toLowerCase().charCodeAt(0)) : 0;
});

const roles = new Uint8Array(0x110000);

/** What part a code point takes in a word. */
export function wordRole(point: number): number {
  let role = roles[point] as number;
  if (role === 0) {
    const character = String.fromCodePoint(point);
    role = !WORD_CHARACTER.test(character) ? NOT_WORD : UNSPACED.test(character) ? OWN_WORD : IN_WORD;
    roles[point] = role;
  }
  return role;
}

/** The Latin letter that an unaccented letter of another alphabet looks like, in the same case. */
export function latinLookAlike(character: string): string | undefined {
  const latin = confusablesMap.get(character);
  if (latin?.length !== 1 || !LOOKS_LATIN.test(character) || caseFold(character).length > character.length) return;
  if (character.normalize('NFD') !== character) return;
  if (character !== character.toLowerCase()) return latin === 'l' ? 'I' : latin.toUpperCase();
  return /[\u0131\u03b9\u0269]/.test(character) ? 'i' : latin.toLowerCase();
}

/** A hash step that first replaces the code point by `fold`'s text for it. */
function foldingStep(fold: (character: string) => string): (hash: number, point: number) => number {
  // Nearly every fold is one code unit. The table holds those, and 0 for any other.
  const single = new Uint16Array(0x10000);
  return (hash, point) => {
    const known = point < 0x10000 ? (single[point] as number) : 0;
    if (known > 1) return hashStep(hash, known);
    if (known === 1) return hash;
    const folded = fold(String.fromCodePoint(point));
    if (folded.length < 2 && point < 0x10000) single[point] = folded ? mergeLookAlike(folded.charCodeAt(0)) : 1;
    let result = hash;
    for (let i = 0; i < folded.length; i++) result = hashStep(result, mergeLookAlike(folded.charCodeAt(i)));
    return result;
  };
}

/** Adds a code point to the hash of a word in its own script, with full case folding. */
export const foldedStep = foldingStep(caseFold);

/** Adds a code point to the hash of a word's skeleton: no accents, and Latin letters for look-alikes and leetspeak. */
export const skeletonStep = foldingStep((character) => {
  const bare = character.normalize('NFD').replace(ACCENTS, '').normalize('NFC');
  return caseFold(LEET[bare] ?? latinLookAlike(bare) ?? bare);
});

export function hashWord(word: string, step: (hash: number, point: number) => number): number {
  let hash = Hash.seed;
  for (let i = 0; i < word.length; i++) {
    const point = word.codePointAt(i) as number;
    if (point > 0xffff) i++;
    hash = step(hash, point);
  }
  return hash;
}
