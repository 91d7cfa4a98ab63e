import type { Located } from './offset-map.js';

/** Another reading of a text. */
export interface Reading {
  text: string;
  /** The span of the first text that a span of this one stands for. `via` gains nothing if no change lies in it. */
  locate(span: Located): Located;
}

/** Undoes one kind of disguise, or returns undefined if the text does not have it. */
export type Rewrite = (text: string) => Reading | undefined;
