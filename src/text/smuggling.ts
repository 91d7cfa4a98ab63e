/** Text written in invisible characters, which people do not see and models read. */
import { Disguise } from './disguise.js';
import { type Encoding, LOOK_AHEAD } from './encoded-runs.js';

/** Tag characters and most variation selectors begin with this high surrogate. */
const HIGH = '\udb40';
/** Flags and ideographs use a few of these characters honestly. */
const MIN_LENGTH = 16;
const MAX_GAP = LOOK_AHEAD - 2;
const utf8 = new TextDecoder();

/** An encoding whose runs start with a character whose low surrogate is in `first..last`. */
function smuggled(via: number, first: number, last: number, decode: (run: string) => string): Encoding {
  const isDigit = (text: string, at: number): boolean =>
    text[at] === HIGH && text.charCodeAt(at + 1) >= first && text.charCodeAt(at + 1) <= last;
  return {
    via,
    nextRun(text, from) {
      for (let at = text.indexOf(HIGH, from); at >= 0; at = text.indexOf(HIGH, at + 1)) {
        if (at + 1 === text.length) return ~at;
        if (isDigit(text, at)) return at;
      }
      return ~text.length;
    },
    endOfRun(text, from, limit) {
      // A few other characters may stand inside a run: a line break, or letters that the encoding lacks.
      let end = from;
      for (let at = from; at < limit && at - end <= MAX_GAP; at++) if (isDigit(text, at)) end = ++at + 1;
      return end;
    },
    decode: (run) => (run.length < MIN_LENGTH ? undefined : { start: 0, end: run.length, text: decode(run) }),
  };
}

/** An invisible copy of ASCII, from U+E0000. */
export const tags = smuggled(Disguise.tags, 0xdc00, 0xdc7f, (run) =>
  run.replace(/[\u{e0000}-\u{e007f}]/gu, (tag) => String.fromCharCode(tag.charCodeAt(1) & 0x7f)),
);

/** The 256 variation selectors, taken for bytes: U+FE00 to U+FE0F, and then from U+E0100. */
export const selectors = smuggled(Disguise.selectors, 0xdd00, 0xddef, (run) =>
  utf8.decode(
    Uint8Array.from([...run], (each) =>
      each.length > 1 ? each.charCodeAt(1) - 0xdd00 + 16 : each.charCodeAt(0) & 0xff,
    ),
  ),
);
