import { Disguise } from './disguise.js';
import type { Encoding } from './encoded-runs.js';

/** Each Unicode tag character is this high surrogate, then U+DC00 plus the ASCII code that it stands for. */
const HIGH = '\udb40';

const isTag = (text: string, at: number): boolean => text[at] === HIGH && text.charCodeAt(at + 1) >> 7 === 0xdc00 >> 7;

/** Unicode tag characters: an invisible copy of ASCII that models read. */
export const tags: Encoding = {
  via: Disguise.tags,

  nextRun(text, from) {
    for (let at = text.indexOf(HIGH, from); at >= 0; at = text.indexOf(HIGH, at + 1)) {
      if (at + 1 === text.length) return ~at;
      if (isTag(text, at)) return at;
    }
    return ~text.length;
  },

  endOfRun(text, from, limit) {
    let at = from;
    while (at < limit && isTag(text, at)) at += 2;
    return at;
  },

  decode(run) {
    if (run.length < 16) return undefined;
    let text = '';
    for (let at = 1; at < run.length; at += 2) text += String.fromCharCode(run.charCodeAt(at) & 0x7f);
    return { start: 0, end: run.length, text };
  },
};
