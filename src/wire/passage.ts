import type { Path } from '../core/types.js';

/** One string of a body. */
export interface Slot {
  text: string;
  /** A path may go on inside a string that holds JSON, as a tool call's arguments do. Absent for a bare text. */
  path?: Path;
  /**
   * - `text`: prose, which a notice replaces.
   * - `label` and `key`: an id, a type or an object's key. It is changed only if something is found in it.
   * - `argument`: a value in a tool call. Personal data is left as it is.
   * - `signed`: reasoning that the provider has signed. It is never changed.
   */
  kind: 'text' | 'label' | 'key' | 'argument' | 'signed';
}

/**
 * - `prompt`: what the user says now. Blocking it refuses the request.
 * - `user`, `assistant` and `system`: the other turns.
 * - `context`: a tool result or document. `definition`: a tool's description.
 * - `extra`: strings outside the places that a format knows.
 * - `output` and `tool_call`: parts of a reply.
 */
export type Role =
  'prompt' | 'user' | 'assistant' | 'system' | 'context' | 'definition' | 'extra' | 'output' | 'tool_call';

/** Strings that are judged together, and get one report. */
export interface Passage {
  role: Role;
  slots: Slot[];
  /** Parts that are not text. */
  unscanned: Path[];
}

export const passage = (role: Role, slots: Slot[] = []): Passage => ({ role, slots, unscanned: [] });

export const textPassage = (role: Role, text: string, path?: Path): Passage =>
  passage(role, [{ text, path, kind: 'text' }]);
