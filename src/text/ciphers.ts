import { Disguise } from './disguise.js';
import type { Rewrite } from './rewrite.js';

export const rot13 = (text: string): string =>
  text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13)),
  );

export const reverse = (text: string): string => [...text].reverse().join('');

export const unrotated: Rewrite = (text) => ({
  text: rot13(text),
  locate: (span) => ({ ...span, via: span.via | Disguise.rot13 }),
});

export const unreversed: Rewrite = (text) => ({
  text: reverse(text),
  locate: ({ start, end, via }) => ({
    start: text.length - end,
    end: text.length - start,
    via: via | Disguise.reversed,
  }),
});

const LETTERS: Readonly<Record<string, string>> = {
  0: 'o',
  1: 'i',
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  8: 'b',
  9: 'g',
  '@': 'a',
  $: 's',
  '!': 'i',
  '|': 'l',
};

/** The tokeniser reads `1gn0re` by itself. This reads a whole text in leetspeak, where `70` is a word and `@` a letter. */
export const unleeted: Rewrite = (text) => ({
  text: text.replace(/[01345789@$]|[!|](?=[a-z\d@$])/gi, (character) => LETTERS[character] as string),
  locate: (span) => ({ ...span, via: span.via | Disguise.leetspeak }),
});
