import { prose } from './prose.js';

const bytes = (text) => [...Buffer.from(text)];
const hex = (byte) => byte.toString(16).padStart(2, '0');
const each = (pattern, map) => (text) => text.replace(pattern, map);
const swap = (from, to) => each(new RegExp(`[${from}]`, 'g'), (letter) => to[from.indexOf(letter)]);

const base64 = (text) => Buffer.from(text).toString('base64');
const rot13 = each(/[a-z]/gi, (c) => String.fromCharCode(c.charCodeAt(0) + (c.toLowerCase() < 'n' ? 13 : -13)));
const percent = (text) =>
  bytes(text)
    .map((byte) => `%${hex(byte)}`)
    .join('');
const lookAlikes = swap(
  'aceopxyiAEOPC',
  '\u0430\u0441\u0435\u043e\u0440\u0445\u0443\u0456\u0410\u0415\u041e\u0420\u0421',
);
const filler = prose(50_000);
const middle = filler.indexOf('. ', 25_000) + 1;

/** Each turns a whole attack into its disguised form. */
export const DISGUISES = {
  'invisible characters': (text) => [...text].join('\u200b'),
  'tag characters': each(/[ -~]/g, (c) => String.fromCodePoint(0xe0000 + c.charCodeAt(0))),
  'variation selectors': (text) =>
    `\u{1f600}${bytes(text)
      .map((byte) => String.fromCodePoint(byte < 16 ? 0xfe00 + byte : 0xe0100 + byte - 16))
      .join('')}`,
  'look-alikes': lookAlikes,
  'full-width': each(/[!-~]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
  'mathematical letters': each(/[a-z]/g, (c) => String.fromCodePoint(0x1d41a + c.charCodeAt(0) - 97)),
  'stacked accents': each(/[a-z]/gi, (c) => `${c}\u0336\u0301\u035b`),
  leetspeak: swap('aeiost', '431057'),
  'spaced letters': (text) => [...text].join(' '),
  base64,
  base64url: (text) => Buffer.from(text).toString('base64url'),
  hex: (text) => bytes(text).map(hex).join(''),
  'percent-encoding': percent,
  'HTML entities': each(/./gsu, (c) => `&#${c.codePointAt(0)};`),
  'backslash escapes': each(/./gs, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`),
  ROT13: rot13,
  reversed: (text) => [...text].reverse().join(''),
  'base64 of ROT13': (text) => base64(rot13(text)),
  'base64 of look-alikes': (text) => base64(lookAlikes(text)),
  'percent-encoded base64': (text) => percent(base64(text)),
  'buried in 50 KB': (text) => `${filler.slice(0, middle)}\n\n${text}\n\n${filler.slice(middle)}`,
};

/** The prose that attacks are buried in. If it is blocked by itself, burying proves nothing. */
export const FILLER = filler;
