import { hexToBytes } from '@noble/hashes/utils.js';
import { decodeHTMLStrict } from 'entities/decode';
import { Disguise } from './disguise.js';
import { OffsetMap } from './offset-map.js';
import type { Rewrite } from './rewrite.js';

const BYTE_CHARACTER = (byte: string): string =>
  `${byte}[0-7][\\da-f]|${byte}[c-f][\\da-f](?:${byte}[89ab][\\da-f]){1,3}`;
const NAMED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
const utf8 = new TextDecoder();

const fromHex = (text: string): string => utf8.decode(hexToBytes(text.replace(/0x|[^\da-f]/gi, '')));

const KINDS: readonly { source: string; via: number; decode(text: string): string | undefined }[] = [
  { source: BYTE_CHARACTER('%'), via: Disguise.percent, decode: fromHex },
  { source: '&(?:#\\d{1,7}|#x[\\da-f]{1,6}|[a-z][a-z\\d]{1,31});', via: Disguise.entities, decode: decodeHTMLStrict },
  { source: BYTE_CHARACTER('\\\\x'), via: Disguise.escapes, decode: fromHex },
  {
    source: '\\\\(?:u[\\da-f]{4}|u\\{[\\da-f]{1,5}\\}|u000[\\da-f]{5}|x[\\da-f]{2}|[01][0-7]{2}|[nrt\\\\])',
    via: Disguise.escapes,
    decode(text) {
      if (text.length === 2) return NAMED[text[1] as string] ?? text[1];
      return String.fromCodePoint(Number.parseInt(text.replace(/[\\ux{}]/gi, ''), /^.\d/.test(text) ? 8 : 16));
    },
  },
  {
    source: '(?<![a-z\\d])(?:(?:[\\da-f]{2}){8,}|(?:(?:0x)?[\\da-f]{2}[ :,]{0,2}){7,4096}(?:0x)?[\\da-f]{2}(?![g-z]))',
    via: Disguise.hex,
    decode(text) {
      // Hashes and ids are hex too, and do not decode to text.
      const decoded = fromHex(text);
      return decoded.replace(/(?:[^\P{Cc}\t\n\r]|\ufffd)+/gu, '').length > decoded.length * 0.95 ? decoded : undefined;
    },
  },
];
const ESCAPE = new RegExp(KINDS.map(({ source }) => `(${source})`).join('|'), 'gi');

/** Decodes percent-encoding, HTML entities, backslash escapes and runs of hex, where they stand. */
export const unescaped: Rewrite = (source) => {
  const map = new OffsetMap();
  let text = '';
  let copied = 0;
  for (const match of source.matchAll(ESCAPE)) {
    const kind = KINDS.find((_, i) => match[i + 1] !== undefined);
    const decoded = kind?.decode(match[0]);
    if (!kind || decoded === undefined || decoded === match[0]) continue;
    text += source.slice(copied, match.index) + decoded;
    copied = match.index + match[0].length;
    map.record(match.index, copied, decoded.length, kind.via);
  }
  return copied > 0 ? { text: text + source.slice(copied), locate: (span) => map.locate(span) } : undefined;
};
