import { applyEdits, type Edit } from '../core/edits.js';
import type { Path } from '../core/types.js';
import { editJson, type JsonEditor } from './json-text.js';
import type { Passage, Slot } from './passage.js';

export interface ReplyLayout {
  passages: Passage[];
  /** The reply with the changes made. */
  rewrite(changes: Changes): string;
}

/** The last step of a path to the string that a JSON text holds, where the text is nothing but that string. */
export const WHOLE_VALUE = -1;

/** The changes to make to a value, as a tree that follows its shape. */
export class Changes implements JsonEditor {
  key?: string;
  edits?: readonly Edit[];
  private replacement?: { value: unknown };
  private readonly children = new Map<string | number, Changes>();
  /** How often each new key has been given among the children. */
  private newKeys?: Map<string, number>;

  get isEmpty(): boolean {
    return this.children.size === 0 && !this.edits;
  }

  child(key: string | number): Changes | undefined {
    return this.children.get(key);
  }

  edit({ text, path = [], kind }: Slot, edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    if (kind !== 'key') {
      this.at(path).edits = edits;
      return;
    }
    // Two keys may redact to the same marker, and neither member may be lost.
    const parent = this.at(path.slice(0, -1));
    const key = applyEdits(text, edits);
    parent.newKeys ??= new Map();
    const count = (parent.newKeys.get(key) ?? 0) + 1;
    parent.newKeys.set(key, count);
    this.at(path).key = count > 1 ? `${key} (${count})` : key;
  }

  /** Replaces a whole value, if it is there. */
  replace(path: Path, value: unknown): void {
    this.at(path).replacement = { value };
  }

  /** A changed copy that shares all that is unchanged. A string with changes inside it is edited as JSON. */
  apply<T>(value: T): T {
    if (this.replacement) return this.replacement.value as T;
    if (this.isEmpty) return value;
    if (typeof value === 'string')
      return (this.edits ? applyEdits(value, this.edits) : editJson(value, this.child(WHOLE_VALUE) ?? this)) as T;
    if (Array.isArray(value))
      return value.map((item, index) => (this.child(index) ? this.child(index)?.apply(item) : item)) as T;

    const copy = Object.create(Object.getPrototypeOf(value));
    for (const [key, member] of Object.entries(value as object)) {
      const child = this.child(key);
      // Defined, not assigned: the key may be `__proto__`.
      const property = {
        value: child ? child.apply(member) : member,
        enumerable: true,
        writable: true,
        configurable: true,
      };
      Object.defineProperty(copy, child?.key ?? key, property);
    }
    return copy;
  }

  rewrite(json: string): string | undefined {
    if (this.replacement) return JSON.stringify(this.replacement.value);
    return json[0] === '"' && !this.isEmpty ? JSON.stringify(this.apply(JSON.parse(json))) : undefined;
  }

  private at(path: Path): Changes {
    return path.reduce<Changes>((node, key) => {
      const child = node.children.get(key) ?? new Changes();
      node.children.set(key, child);
      return child;
    }, this);
  }
}
