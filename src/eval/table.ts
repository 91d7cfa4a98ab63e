import { type CsvError, parse } from 'csv-parse/sync';
import { HedgerowError } from '../core/errors.js';

export interface Row {
  /** The line of the file on which the row starts. */
  line: number;
  cells: string[];
}

export interface Table {
  /** In lower case, with underscores for spaces. */
  columns: string[];
  rows: Row[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, below a title and notes. */
const MAX_HEADER_LINE = 20;

export const columnName = (cell: string): string =>
  cell
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** Reads CSV or TSV. The header is the first line that has the column `key`, and its delimiter is the file's. */
export function readTable(source: string, name: string, key: string): Table {
  const lines = source.split(/\r\n|\r|\n/, MAX_HEADER_LINE);
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((each) =>
      line.split(each).some((cell) => columnName(cell.replaceAll('"', '')) === key),
    );
    if (!delimiter) continue;
    const body = source.replace(new RegExp(`^(?:[^\r\n]*(?:\r\n|\r|\n)){${index}}`), '');
    const [header, ...rows] = readRows(body, delimiter, name, index);
    return { columns: (header as Row).cells.map(columnName), rows };
  }
  throw new HedgerowError(
    'invalid_corpus',
    `${name} has no header with a "${key}" column. A corpus is CSV or TSV, with the columns id, stage, label, text and expected_action.`,
  );
}

function readRows(body: string, delimiter: string, name: string, linesAbove: number): Row[] {
  const rows: Row[] = [];
  let line = linesAbove + 1;
  try {
    parse(body, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // A quote inside an unquoted cell is text, as people type it.
      relax_quotes: true,
      on_record: (cells: string[]) => {
        if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells });
        line += cells.join('').split(/\r\n|\r|\n/).length;
        return null;
      },
    });
  } catch (error) {
    const problem =
      (error as CsvError).code === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quotation mark is opened and never closed'
        : 'the row is not valid CSV';
    throw new HedgerowError('invalid_corpus', `${name}, line ${line}: ${problem}.`);
  }
  return rows;
}
