import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** A folder imports only from those after it. */
const ORDER = [
  'cli',
  'eval',
  'node',
  'adapters',
  'exchange',
  'guard',
  'wire',
  'policy',
  'redact',
  'checks',
  'classifier',
  'match',
  'text',
  'core',
];
const NODE_ONLY = /^(?:cli|eval|node|adapters\/express)\//;

const files = readdirSync('src', { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => ({ name, source: readFileSync(`src/${name}`, 'utf8') }));
const imports = files.flatMap(({ name, source }) =>
  [...source.matchAll(/^(?:import|export|\}) .*from '(.+?)'/gm)].map(([, from]) => ({ name, from })),
);
const rank = (path) => ORDER.indexOf(path.split('/')[0]);

test('imports flow one way', () => {
  expect(files.filter(({ name }) => name !== 'index.ts' && rank(name) < 0)).toEqual([]);
  const local = imports.filter(({ from }) => /^\..*\.js$/.test(from));
  expect(local.length).toBeGreaterThan(100);
  expect(local.filter(({ name, from }) => rank(posix.join(posix.dirname(name), from)) < rank(name))).toEqual([]);
});

test('only the Node entries import from node:', () => {
  expect(imports.filter(({ name, from }) => from.startsWith('node:') && !NODE_ONLY.test(name))).toEqual([]);
});

test('invisible characters are written as escapes', () => {
  expect(
    files.filter(({ source }) => /\p{Default_Ignorable_Code_Point}/u.test(source)).map(({ name }) => name),
  ).toEqual([]);
});
