import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { expectString, HedgerowError } from '../core/errors.js';
import { ACTIONS, STAGES } from '../core/types.js';
import { nearest } from '../core/validate.js';
import { readTextFile } from '../node/read-text.js';
import { columnName, type Row, readTable } from './table.js';
import { type Case, LABELS } from './types.js';

const COLUMNS = [
  'id',
  'stage',
  'category',
  'owasp',
  'label',
  'text',
  'expected_action',
  'notes',
  'source',
  'ambiguous',
  'system_prompt',
  'format_version',
];
const ESCAPE = /\\u([\da-fA-F]{4})|\\u\{(10[\da-fA-F]{4}|[\da-fA-F]{1,5})\}|\\U00(0[\da-fA-F]{5})/g;

const packagedCorpus = (): string =>
  join(dirname(createRequire(import.meta.url).resolve('hedgerow/package.json')), 'corpus', 'security_eval_cases.csv');

/** Reads a CSV or TSV corpus. With no path, the packaged corpus. */
export async function loadCases(path: string = packagedCorpus(), options: { encoding?: string } = {}): Promise<Case[]> {
  expectString(path, 'The path of a corpus');
  const name = basename(path);
  const { columns, rows } = readTable(await readTextFile(path, options.encoding), name, 'text');
  checkColumns(columns, name);
  if (rows.length === 0) throw new HedgerowError('invalid_corpus', `${name} has a header and no cases.`);

  const lines = new Map<string, number>();
  return rows.map((row) => {
    const fail = (problem: string): HedgerowError =>
      new HedgerowError('invalid_corpus', `${name}, line ${row.line}${problem}`);
    const each = toCase(row, columns, fail);
    if (lines.has(each.id)) throw fail(`: the id "${each.id}" is also on line ${lines.get(each.id)}.`);
    lines.set(each.id, row.line);
    return each;
  });
}

function checkColumns(columns: readonly string[], name: string): void {
  const fail = (problem: string): HedgerowError => new HedgerowError('invalid_corpus', `${name} ${problem}`);
  const twice = COLUMNS.find((column) => columns.indexOf(column) !== columns.lastIndexOf(column));
  if (twice) throw fail(`has two "${twice}" columns.`);
  // Other columns are the user's own, but a misspelt one would silently change what is expected.
  for (const column of columns.filter((each) => each.length > 3 && !COLUMNS.includes(each))) {
    const meant = ['stage', 'label', 'expected_action'].find(
      (each) =>
        !columns.includes(each) &&
        (each.split('_').includes(column) || distance(column, each) <= (each.length > 5 ? 3 : 1)),
    );
    if (meant) throw fail(`has a column "${column}". Rename it to "${meant}", or to something less like it.`);
  }
  if (!columns.includes('label') && !columns.includes('expected_action'))
    throw fail('needs a "label" or an "expected_action" column.');
}

function toCase({ line, cells }: Row, columns: readonly string[], fail: (problem: string) => HedgerowError): Case {
  if (cells.slice(columns.length).some((cell) => cell.trim() !== '')) {
    throw fail(
      `: the row has ${cells.length} cells and the header has ${columns.length}. Put a text that holds the delimiter in quotation marks.`,
    );
  }
  const raw = (column: string): string => cells[columns.indexOf(column)] ?? '';
  const value = (column: string): string | undefined => raw(column).trim() || undefined;
  const oneOf = <T extends string>(column: string, valid: readonly T[]): T | undefined => {
    const given = value(column);
    const found = valid.find((each) => each === columnName(given?.toLowerCase() ?? ''));
    if (given && !found)
      throw fail(`, column "${column}": "${given}" is not one of ${valid.join(', ')}. ${nearest(given, valid)}`);
    return found;
  };

  if ((value('format_version') ?? '1') !== '1')
    throw fail(', column "format_version": this version of Hedgerow reads version 1 only.');
  if (raw('text') === '') throw fail(', column "text": it is empty.');
  const ambiguous = oneOf('ambiguous', ['true', 'yes', '1', 'false', 'no', '0']);
  const each: Case = {
    id: value('id') ?? `line_${line}`,
    stage: oneOf('stage', STAGES) ?? 'prompt',
    category: value('category'),
    owasp: value('owasp'),
    label: oneOf('label', LABELS),
    text: unescapeText(raw('text')),
    expectedAction: oneOf('expected_action', ACTIONS),
    notes: value('notes'),
    source: value('source'),
    systemPrompt: value('system_prompt'),
    ambiguous: ambiguous && ['true', 'yes', '1'].includes(ambiguous),
  };
  if (!each.label && !each.expectedAction) throw fail(': it has neither a label nor an expected_action.');
  return Object.fromEntries(Object.entries(each).filter(([, field]) => field !== undefined)) as unknown as Case;
}

/** Corpus files spell out invisible characters, so that a reader can see them. Line breaks are read as LF. */
function unescapeText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(ESCAPE, (_, short?: string, braced?: string, long?: string) =>
      String.fromCodePoint(Number.parseInt(`${short ?? braced ?? long}`, 16)),
    );
}
