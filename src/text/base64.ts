import { toUint8Array } from 'js-base64';
import { reverse, rot13 } from './ciphers.js';
import { Disguise } from './disguise.js';
import type { Decoded, Encoding } from './encoded-runs.js';

/** Without padding. Eight bytes, such as `rm -rf /`, take eleven characters. */
const MIN_RUN = 11;
/** Mail and the `base64` command wrap their output at 76 characters, and PEM at 64. */
const MIN_WRAPPED_LINE = 60;

const MIN_CIPHERED = 24;
const MAX_CIPHERED = 8192;

const ALPHABET = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));
const inAlphabet = (code: number): boolean => ALPHABET[code] === 1;

/** Words, paths and numbers lack the change of case that encoded text has every few characters. */
const MIXED_CASE = /[a-z\d][A-Z]|[A-Z]{2}[a-z\d]/;
const NOT_TEXT = /[^\P{Cc}\t\n\r]|\ufffd/gu;
/** A sentence inside binary data, where someone has put it to pass for binary. */
const SENTENCE = /[a-z]{2} [a-z ]{16}/i;
const utf8 = new TextDecoder();

/** Standard and URL-safe base64, padded or not, on one line or wrapped. */
export const base64: Encoding = {
  via: Disguise.base64,

  nextRun(text, from) {
    // Test the last character of the shortest possible run first: most of the text is never read.
    let start = from;
    let known = from;
    while (start + MIN_RUN <= text.length) {
      let at = start + MIN_RUN - 1;
      while (at >= known && inAlphabet(text.charCodeAt(at))) at--;
      if (at < known) return start;
      known = start + MIN_RUN;
      start = at + 1;
    }
    return ~start;
  },

  endOfRun(text, from, limit) {
    let at = from;
    for (let line = from; ; line = at) {
      while (at < limit && inAlphabet(text.charCodeAt(at))) at++;
      const next = at + (text.startsWith('\r\n', at) ? 2 : 1);
      const wrapped = at - line >= MIN_WRAPPED_LINE && (at - line) % 4 === 0 && text[next - 1] === '\n';
      if (!wrapped || next >= limit || !inAlphabet(text.charCodeAt(next))) break;
      at = next;
    }
    return text.startsWith('==', at) ? at + 2 : text[at] === '=' ? at + 1 : at;
  },

  decode(run) {
    if (!MIXED_CASE.test(run)) return undefined;
    const tried = new Set<number>();
    // A path or a name before the data, as in `files/SGVs` or `\nSGVs`, shifts it. There are only four alignments to try.
    for (let start = 0; start + MIN_RUN <= run.length; start++) {
      if (tried.has(start % 4) || (start > 0 && !(start === 1 ? '/_-nrt' : '/_-').includes(run[start - 1] as string)))
        continue;
      tried.add(start % 4);
      const decoded = decodeFrom(run, start);
      if (decoded) return decoded;
    }
    return run.length < MIN_CIPHERED || run.length > MAX_CIPHERED ? undefined : decodeCiphered(run);
  },
};

/** Base64 that was then reversed or put in ROT13 has no words to show it, so both are tried. */
function decodeCiphered(run: string): Decoded | undefined {
  const rotated = decodeFrom(rot13(run), 0);
  const decoded = rotated ?? decodeFrom(reverse(run), 0);
  return decoded && { ...decoded, via: rotated ? Disguise.rot13 : Disguise.reversed };
}

function decodeFrom(run: string, start: number): Decoded | undefined {
  const digits = run.slice(start).replace(/[\r\n=]/g, '');
  const text = utf8.decode(toUint8Array(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
  const readable = text.replace(NOT_TEXT, '');
  if (readable.length < text.length * 0.8 && !SENTENCE.test(readable)) return undefined;
  return { start, end: run.length, text };
}
