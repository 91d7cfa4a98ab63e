/** Reads and edits JSON as text, so that what is not changed keeps its bytes: large numbers, order and spacing. */
import { applyEdits, type Edit } from '../core/edits.js';
import { tooDeep } from './body-error.js';

/** The parsed value, or undefined if `source` is not JSON. The parser's message quotes the text, so it is dropped. */
export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}

/** What to do at one place in a JSON value. */
export interface JsonEditor {
  child(key: string | number): JsonEditor | undefined;
  /** The new key for this member, if any. */
  readonly key?: string;
  /** The new JSON for this value, if any. */
  rewrite(json: string): string | undefined;
}

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /[^,\]} \t\r\n]+/y;

/** Walks text that is known to be valid JSON. */
class Walker {
  readonly edits: Edit[] = [];
  hasDuplicateKeys = false;
  private at = 0;

  constructor(
    private readonly source: string,
    private readonly maxDepth: number,
  ) {}

  value(editor: JsonEditor | undefined, depth: number): void {
    this.skip(SPACE);
    const start = this.at;
    const editsBefore = this.edits.length;
    const first = this.source[start];
    if (first === '{' || first === '[') this.members(editor, first === '{', depth + 1);
    else if (first === '"') this.string();
    else this.skip(SCALAR);
    const text = editor?.rewrite(this.source.slice(start, this.at));
    if (text !== undefined) this.edits.splice(editsBefore, this.edits.length, { start, end: this.at, text });
    this.skip(SPACE);
  }

  private members(editor: JsonEditor | undefined, isObject: boolean, depth: number): void {
    if (depth > this.maxDepth) throw tooDeep(this.maxDepth);
    const keys = new Set<string>();
    this.at++;
    this.skip(SPACE);
    for (let index = 0; this.source[this.at] !== '}' && this.source[this.at] !== ']'; index++) {
      if (index > 0) this.at++;
      this.value(isObject ? this.member(editor, keys) : editor?.child(index), depth);
    }
    this.at++;
  }

  private member(editor: JsonEditor | undefined, keys: Set<string>): JsonEditor | undefined {
    this.skip(SPACE);
    const start = this.at;
    this.string();
    const key: string = JSON.parse(this.source.slice(start, this.at));
    if (keys.has(key)) this.hasDuplicateKeys = true;
    keys.add(key);
    const child = editor?.child(key);
    if (child?.key !== undefined) this.edits.push({ start, end: this.at, text: JSON.stringify(child.key) });
    this.at = this.source.indexOf(':', this.at) + 1;
    return child;
  }

  private string(): void {
    const { source } = this;
    let at = this.at + 1;
    while (source[at] !== '"') at += source[at] === '\\' ? 2 : 1;
    this.at = at + 1;
  }

  private skip(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    pattern.test(this.source);
    this.at = pattern.lastIndex;
  }
}

/** Parsers disagree on which of two equal keys counts, so the one that was scanned may not be the one that is used. */
export function hasDuplicateKeys(json: string, maxDepth: number): boolean {
  const walker = new Walker(json, maxDepth);
  walker.value(undefined, 0);
  return walker.hasDuplicateKeys;
}

/** For JSON whose depth has been checked. */
export function editJson(json: string, editor: JsonEditor): string {
  const walker = new Walker(json, Number.POSITIVE_INFINITY);
  walker.value(editor, 0);
  return applyEdits(json, walker.edits);
}
