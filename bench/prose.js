import { readFileSync } from 'node:fs';

/** Model-written English prompts that are long and harmless. They address the model, so they fire many triggers. */
const sentences = readFileSync(new URL('../training/examples/long-prompts.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ label, category }) => label === 'benign' && !/system/.test(category))
  .flatMap(({ text }) => text.split(/(?<=[.!?])\s+/));

let seed = 1;

/** A new text of `length` characters at each call, from sentences in a seeded random order. */
export function prose(length) {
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
