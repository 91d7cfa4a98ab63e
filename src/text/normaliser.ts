import {
  characterKind,
  KEEP,
  LOOK_ALIKE,
  MARK,
  MAX_GROWTH,
  REMOVE,
  type Replacement,
  replacementFor,
} from './characters.js';
import { Disguise } from './disguise.js';
import { ACCENTS } from './fold.js';
import { OffsetMap } from './offset-map.js';

/** How far one decision may look ahead. `normalize` is quadratic on runs of accents, so this bounds a cluster too. */
const LOOK_AHEAD = 32;
const NOT_PLAIN = /[^\t\n\r -~]/g;

const isAsciiLetter = (code: number): boolean => ((code | 0x20) - 0x61) >>> 0 < 26;
const width = (point: number): number => (point > 0xffff ? 2 : 1);

/**
 * Applies NFKC, removes invisible characters, and folds look-alike letters in words that mix them with Latin ones.
 * Case is kept, because keys and base64 depend on it; the tokeniser folds it. The output does not depend on how
 * the input is cut into chunks.
 */
export class Normaliser {
  readonly map = new OffsetMap();
  /** The input not yet rewritten, and its offset. */
  private held = '';
  private offset = 0;
  /** The last code unit of the output. */
  private previous = 0;

  push(chunk: string, last: boolean): string {
    const text = this.held + chunk;
    NOT_PLAIN.lastIndex = 0;
    if (last && !NOT_PLAIN.test(text)) return text;
    const limit = last ? text.length : decidable(text);
    let output = '';
    let copied = 0;
    let at = 0;
    const replace = (end: number, replacement: string, via: number): void => {
      output += text.slice(copied, at) + replacement;
      this.map.record(this.offset + at, this.offset + end, replacement.length, via);
      copied = end;
    };

    while (at < limit) {
      if (characterKind(text.charCodeAt(at)) === KEEP && text.charCodeAt(at) < 128 && text.charCodeAt(at + 2) < 128) {
        // Skip plain ASCII, but for its last character, which an accent may follow.
        NOT_PLAIN.lastIndex = at;
        const next = NOT_PLAIN.test(text) ? NOT_PLAIN.lastIndex - 1 : text.length;
        at = Math.max(at, Math.min(next, limit) - 1);
      }
      const point = text.codePointAt(at) as number;
      const kind = characterKind(point);
      const end = at + width(point);
      const clusterEnd = kind === REMOVE || point <= 0x20 ? end : endOfMarks(text, end, at + LOOK_AHEAD);

      let written: string | undefined;
      if (kind === REMOVE) {
        replace(end, '', Disguise.invisible);
        at = end;
        continue;
      }
      if (clusterEnd > end || kind === MARK) {
        const cluster = text.slice(at, clusterEnd);
        const normal = normaliseCluster(cluster);
        if (normal.text !== cluster && normal.text.length <= cluster.length * MAX_GROWTH) {
          written = normal.text;
          replace(clusterEnd, written, normal.via);
        }
      } else if (kind !== KEEP) {
        if (kind !== LOOK_ALIKE || isAsciiLetter(this.previous) || latinFollows(text, end, at + LOOK_AHEAD)) {
          const replacement = replacementFor(point);
          written = replacement.text;
          replace(end, written, replacement.via);
        }
      }
      this.previous = written === undefined ? point : written.charCodeAt(written.length - 1);
      at = clusterEnd;
    }

    this.held = text.slice(at);
    this.offset += at;
    return output + text.slice(copied, at);
  }
}

/** How much of an unfinished text can be rewritten now. No decision looks past white space or LOOK_AHEAD. */
function decidable(text: string): number {
  const floor = Math.max(text.length - LOOK_AHEAD - 2, 0);
  let limit = text.length;
  while (limit > floor && !isSpace(text.charCodeAt(limit - 1))) limit--;
  return limit;
}

const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a;

/** Accents that compose into no letter are stacked there to hide it, and all go. */
function normaliseCluster(cluster: string): Replacement {
  const text = cluster.normalize('NFKC');
  if (text.search(ACCENTS) < 0) return { text, via: Disguise.nfkc };
  return { text: text.normalize('NFD').replace(ACCENTS, '').normalize('NFC'), via: Disguise.accents };
}

function endOfMarks(text: string, from: number, limit: number): number {
  let at = from;
  while (at < limit && at < text.length) {
    const point = text.codePointAt(at) as number;
    if (point < 0x300 || characterKind(point) !== MARK) break;
    at += width(point);
  }
  return at;
}

/** Whether only look-alikes and invisible characters stand between `from` and a Latin letter. */
function latinFollows(text: string, from: number, limit: number): boolean {
  for (let at = from; at < limit && at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128) return isAsciiLetter(code);
    const kind = characterKind(code);
    if (kind !== LOOK_ALIKE && kind !== REMOVE) return false;
  }
  return false;
}
