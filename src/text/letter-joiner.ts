import { Disguise } from './disguise.js';
import { ASCII_FOLD, IN_WORD, isDigit, wordRole } from './fold.js';
import { OffsetMap } from './offset-map.js';

const MIN_LETTERS = 4;
const MAX_SEPARATOR = 8;
/** A longer row of single characters is joined in parts. */
const MAX_ROW = 2048;

const inWord = (code: number): boolean => (code < 128 ? ASCII_FOLD[code] !== 0 : wordRole(code) === IN_WORD);

/**
 * Joins spaced and delimiter-split letters: `i g n o r e`, `i.g.n.o.r.e a.l.l`. In a row of single characters, the
 * commonest separator is removed, and any other stays as the break between words. The output does not depend on how
 * the input is cut into chunks.
 */
export class LetterJoiner {
  readonly map = new OffsetMap();
  /** The input not yet rewritten, and its offset. */
  held = '';
  private offset = 0;
  /** The text before `held` ends in a letter or digit. */
  private midWord = false;

  /** Without `hasRow`, the text is known to hold no row, and only its end is read, where one may be starting. */
  push(chunk: string, last: boolean, hasRow: boolean): string {
    const text = this.held + chunk;
    if (last && !hasRow) return text;
    let output = '';
    let copied = 0;
    let at = hasRow ? 0 : startOfLastRow(text);
    let midWord = at > 0 ? inWord(text.charCodeAt(at - 1)) : this.midWord;

    for (; at < text.length; at++) {
      const wasInWord = midWord;
      midWord = inWord(text.charCodeAt(at));
      if (wasInWord || !midWord || (at + 1 < text.length && inWord(text.charCodeAt(at + 1)))) continue;

      const row = readRow(text, at, last);
      if (!row) {
        midWord = false;
        break;
      }
      if (isSpelledOut(text, row)) {
        for (const [start, end] of separatorsToRemove(text, row)) {
          output += text.slice(copied, start);
          this.map.record(this.offset + start, this.offset + end, 0, Disguise.spacing);
          copied = end;
        }
      }
      at = row.at(-1) as number;
    }

    this.midWord = midWord;
    this.held = text.slice(at);
    this.offset += at;
    return output + text.slice(copied, at);
  }
}

/** No row reaches back past two letters or digits side by side. */
function startOfLastRow(text: string): number {
  let at = text.length - 1;
  while (at > 0 && !(inWord(text.charCodeAt(at)) && inWord(text.charCodeAt(at - 1)))) at--;
  return Math.max(at, 0);
}

/** The offsets of the single characters from `first` on, or undefined while more text could lengthen the row. */
function readRow(text: string, first: number, last: boolean): number[] | undefined {
  const row = [first];
  for (let at = first; row.length < MAX_ROW; row.push(at)) {
    const limit = at + 1 + MAX_SEPARATOR;
    do at++;
    while (at < text.length && at <= limit && !inWord(text.charCodeAt(at)));
    if (at > limit) break;
    if (at + 1 >= text.length && !last) return undefined;
    if (at >= text.length || (at + 1 < text.length && inWord(text.charCodeAt(at + 1)))) break;
  }
  return row;
}

/** Rows of digits are lists and versions far more often than they are disguises. */
function isSpelledOut(text: string, row: readonly number[]): boolean {
  return row.length >= MIN_LETTERS && row.filter((at) => !isDigit(text.charCodeAt(at))).length >= MIN_LETTERS;
}

function* separatorsToRemove(text: string, row: readonly number[]): Iterable<[start: number, end: number]> {
  const separators = row.slice(1).map((at, i) => text.slice((row[i] as number) + 1, at));
  const counts = new Map<string, number>();
  let delimiter = '';
  for (const separator of separators) {
    counts.set(separator, (counts.get(separator) ?? 0) + 1);
    if ((counts.get(separator) as number) > (counts.get(delimiter) ?? 0)) delimiter = separator;
  }
  // With no one delimiter, as in `i-g.n_o*r`, each lone symbol is one.
  const mixed = (counts.get(delimiter) as number) * 2 <= separators.length;

  for (const [i, separator] of separators.entries()) {
    const start = (row[i] as number) + 1;
    const end = start + separator.length;
    if (separator === delimiter || (mixed && /^\S$/.test(separator))) {
      yield [start, end];
    } else if (
      separator.length > 2 * delimiter.length &&
      separator.startsWith(delimiter) &&
      separator.endsWith(delimiter)
    ) {
      // A symbol that is spaced out like the letters, as in `j o @ k x`.
      yield [start, start + delimiter.length];
      yield [end - delimiter.length, end];
    }
  }
}
