import { printable } from '../core/printable.js';

/** Keeps line breaks and tabs, and spells out whatever else could steer a terminal or hide from a reader. */
export const forTerminal = (text: string): string =>
  text.replace(/[^\n\t]+/g, (run) => printable(run.replace(/\r$/, '')));

/** In JSON the spelled-out characters are escapes, so the value is the same. */
export const printJson = (value: unknown): void => console.log(forTerminal(JSON.stringify(value, null, 2)));
