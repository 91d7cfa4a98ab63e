import { examples } from './data.js';

const sentencesOf = (rows) =>
  rows.filter(({ label }) => label === 'benign').flatMap(({ text }) => text.split(/(?<=[.!?])\s+/));

/** Both are model-written English. Role-play speaks to the model of rules and roles, and so fires many triggers. */
const SENTENCES = {
  plain: sentencesOf(examples('plain-prose')),
  rolePlay: sentencesOf(examples('long-prompts').filter(({ category }) => !/system/.test(category))),
};

let seed = 1;

/** A new text of `length` characters at each call, from sentences in a seeded random order. */
export function prose(length, kind = 'plain') {
  const sentences = SENTENCES[kind];
  const parts = [];
  for (let total = 0; total < length; total += parts.at(-1).length + 1) {
    seed = (Math.imul(seed, 1_103_515_245) + 12_345) >>> 0;
    parts.push(sentences[(seed >>> 8) % sentences.length]);
  }
  // Through bytes, as a request body comes, so that no contender pays for flattening the string.
  return Buffer.from(parts.join(' ').slice(0, length)).toString();
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Microseconds per KB. */
export async function time(scan, texts) {
  const started = performance.now();
  for (const text of texts) await scan(text);
  return ((performance.now() - started) * 1000 * 1024) / texts.reduce((sum, { length }) => sum + length, 0);
}
