import type { Path } from '../core/types.js';
import { tooDeep } from './body-error.js';
import { hasDuplicateKeys, parseJson } from './json-text.js';
import type { Passage, Slot } from './passage.js';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  Object.prototype.toString.call(value) === '[object Object]';

/** Keys whose values name or pair things. A notice leaves them, so that a tool call still finds its result. */
const LABEL =
  /^(?:role|type|name|model|object|event|status|state|detail|format|finish_reason|service_tier|system_fingerprint|toolName|id|\w+_id|\w+Id)$/;
/** Keys that every message has, which no rule matches. */
const PLAIN_KEY = /^[a-z_]{1,11}$/;

/** Lets a format take over a value. It returns true if it has. */
export type Special = (value: unknown, path: Path, into: Passage) => boolean;

/** Collects the strings of a value of any shape, keys included. */
export class StringReader {
  constructor(readonly maxDepth: number) {}

  read(value: unknown, path: Path, into: Passage, kind: Slot['kind'] = 'text', special?: Special): void {
    if (special?.(value, path, into)) return;
    if (typeof value === 'string') {
      const isLabel = kind === 'text' && LABEL.test(`${path.at(-1)}`);
      if (value !== '') into.slots.push({ text: value, path, kind: isLabel ? 'label' : kind });
    } else if (Array.isArray(value)) {
      this.checkDepth(path);
      for (const [index, item] of value.entries()) this.read(item, [...path, index], into, kind, special);
    } else if (isFields(value)) {
      this.readFields(value, path, into, kind, special);
    } else if (typeof value === 'object' && value !== null && !(value instanceof Date)) {
      into.unscanned.push(path);
    }
  }

  readFields(value: Fields, path: Path, into: Passage, kind: Slot['kind'] = 'text', special?: Special): void {
    this.checkDepth(path);
    for (const [key, member] of Object.entries(value)) {
      const memberPath = [...path, key];
      if (!PLAIN_KEY.test(key))
        into.slots.push({ text: key, path: memberPath, kind: kind === 'signed' ? kind : 'key' });
      this.read(member, memberPath, into, kind, special);
    }
  }

  /** A tool call's arguments. In a JSON string they are read value by value, since escapes would hide matches. */
  readArguments(value: unknown, path: Path, into: Passage): void {
    const parsed = typeof value === 'string' ? parseJson(value) : undefined;
    const isStructured = typeof parsed === 'object' && !hasDuplicateKeys(value as string, this.maxDepth);
    this.read(isStructured ? parsed : value, path, into, 'argument');
  }

  private checkDepth(path: Path): void {
    if (path.length >= this.maxDepth) throw tooDeep(this.maxDepth);
  }
}
