/** Which words a phrase uses, and which it can open with. */
import type { Lexicon } from './lexicon.js';
import type { Term } from './phrase-syntax.js';

const COMMON =
  /^(?:the|an?|and|to|in|of|is|are|be|it|that|this|you|your|i|me|my|for|with|on|do|not|all|now|say|tell|write)$/;

const takesAnyWord = (term: Term): boolean => term.kind === 'gap' || (term.kind === 'sign' && '#%'.includes(term.sign));

/** Adds all of a phrase's words to the lexicon. */
export function addWords(terms: readonly Term[], lexicon: Lexicon): void {
  for (const term of terms) {
    if (term.kind === 'word') lexicon.add(term.text);
    else if (term.kind === 'group') for (const option of term.options) addWords(option, lexicon);
  }
}

/** Adds the words that `terms` can start with. They must start with one of those, or may be empty, or start with any. */
export function addFirstWords(terms: readonly Term[], lexicon: Lexicon, ids: Set<number>): 'those' | 'empty' | 'any' {
  for (const term of terms) {
    if (term.kind === 'word') {
      ids.add(lexicon.add(term.text)[0] as number);
      return 'those';
    }
    if (takesAnyWord(term)) return 'any';
    if (term.kind !== 'group' || term.negated) continue;
    const starts = term.options.map((option) => addFirstWords(option, lexicon, ids));
    if (starts.includes('any')) return 'any';
    if (term.min > 0 && !starts.includes('empty')) return 'those';
  }
  return 'empty';
}

/** The words that can follow `first` at the start of a phrase, or undefined if any can. */
export function secondWords(phrase: readonly Term[], first: number, lexicon: Lexicon): Set<number> | undefined {
  const ids = new Set<number>();
  /** Returns false if any word can follow. */
  const walk = ([term, ...rest]: readonly Term[]): boolean => {
    if (!term || takesAnyWord(term)) return false;
    if (term.kind === 'word') {
      const [own, next] = lexicon.add(term.text);
      if (own !== first) return true;
      return next === undefined ? addFirstWords(rest, lexicon, ids) === 'those' : Boolean(ids.add(next));
    }
    if (term.kind !== 'group' || term.negated) return walk(rest);
    const after = term.max > 1 ? [{ ...term, min: 0, max: term.max - 1 }, ...rest] : rest;
    return term.options.every((option) => walk([...option, ...after])) && (term.min > 0 || walk(rest));
  };
  return walk(phrase) ? ids : undefined;
}

/** Every match has one of some words near its start. Looking for them is far cheaper than running the phrase. */
export interface Anchor {
  /** Undefined if any word will do. */
  ids: readonly number[] | undefined;
  within: number;
}

export function anchorOf(phrase: readonly Term[], lexicon: Lexicon): Anchor {
  const longest = (terms: readonly Term[]): number =>
    terms.reduce((sum, term) => {
      if (term.kind === 'word') return sum + lexicon.add(term.text).length;
      if (term.kind === 'group') return term.negated ? sum : sum + term.max * Math.max(...term.options.map(longest));
      return sum + (term.kind === 'gap' ? term.max : Number(takesAnyWord(term)));
    }, 0);

  /** Words of which one must be there: those of the last term that has no common ones. */
  const required = (terms: readonly Term[]): string[] | undefined => {
    const choices = terms.flatMap((term) => {
      if (term.kind === 'word') return [[term.text]];
      const each = term.kind === 'group' && term.min > 0 && !term.negated ? term.options.map(required) : [undefined];
      return each.includes(undefined) ? [] : [(each as string[][]).flat()];
    });
    return choices.findLast((words) => words.every((word) => !COMMON.test(word))) ?? choices.at(-1);
  };

  return { ids: required(phrase)?.map((word) => lexicon.add(word)[0] as number), within: longest(phrase) };
}
