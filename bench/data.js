import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The rows of `prompt.<source>.jsonl.gz` in one folder, by source. */
export function promptSets(folder) {
  const names = readdirSync(folder).filter((name) => /^prompt\..*\.jsonl\.gz$/.test(name));
  return new Map(
    names.map((name) => [name.split('.')[1], parseLines(gunzipSync(readFileSync(join(folder, name))).toString())]),
  );
}

export const examples = (name) =>
  parseLines(readFileSync(new URL(`../training/examples/${name}.jsonl`, import.meta.url), 'utf8'));
