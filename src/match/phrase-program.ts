import type { Lexicon } from './lexicon.js';
import { parsePhrase, type Sign, type Term } from './phrase-syntax.js';
import { Mark, type Words } from './words.js';

/** One attempt to match a phrase. Offsets are indexes into `words`. */
export interface Attempt {
  words: Words;
  /** The attempt asked for a word that has not arrived, so its result may change. */
  starved: boolean;
  start: number;
  end: number;
}

/** Matches the rest of a phrase from word `at`. `barriers` are the marks that must not stand before that word. */
type Step = (attempt: Attempt, at: number, barriers: number) => boolean;

export interface PhraseProgram {
  /** The ids of the words that the phrase can start with: its triggers. */
  firstWords: ReadonlySet<number>;
  /** Tries the phrase at one word, and on success leaves the span in `attempt`. */
  run(attempt: Attempt, at: number): boolean;
}

const IN_CLAUSE = Mark.clause | Mark.sentence | Mark.far;
const IN_SENTENCE = Mark.sentence | Mark.paragraph | Mark.far;
const BOUNDARY = Mark.opening | IN_CLAUSE;

/** The notation has no unbounded repetition, so an attempt reads a bounded number of words. */
export function compilePhrase(source: string, lexicon: Lexicon): PhraseProgram {
  const terms = parsePhrase(source);
  const firstWords = new Set<number>();
  if (addFirstWords(terms, lexicon, firstWords) !== 'those')
    throw new SyntaxError(`A phrase must start with a word: ${source}`);

  const finish: Step = (attempt, at) => {
    attempt.end = at;
    return true;
  };
  let first: Step | undefined;
  addWords(terms, lexicon);
  return {
    firstWords,
    run(attempt, at) {
      first ??= sequence(terms, finish, lexicon);
      attempt.start = at;
      return first(attempt, at, 0);
    },
  };
}

function addWords(terms: readonly Term[], lexicon: Lexicon): void {
  for (const term of terms) {
    if (term.kind === 'word') lexicon.add(term.text);
    else if (term.kind === 'group') for (const option of term.options) addWords(option, lexicon);
  }
}

/** Adds the words that `terms` can start with. They must start with one of those, or may be empty, or start with any. */
function addFirstWords(terms: readonly Term[], lexicon: Lexicon, ids: Set<number>): 'those' | 'empty' | 'any' {
  for (const term of terms) {
    if (term.kind === 'word') {
      ids.add(lexicon.add(term.text)[0] as number);
      return 'those';
    }
    if (term.kind === 'gap' || (term.kind === 'sign' && '#%'.includes(term.sign))) return 'any';
    if (term.kind !== 'group' || term.negated) continue;
    const starts = term.options.map((option) => addFirstWords(option, lexicon, ids));
    if (starts.includes('any')) return 'any';
    if (term.min > 0 && !starts.includes('empty')) return 'those';
  }
  return 'empty';
}

/** Whether there is a word at `at` with none of `barriers` before it. */
function reaches(attempt: Attempt, at: number, barriers: number): boolean {
  if (at < attempt.words.ready) return ((attempt.words.marks[at] as number) & barriers) === 0;
  attempt.starved = true;
  return false;
}

function sequence(terms: readonly Term[], next: Step, lexicon: Lexicon): Step {
  return terms.reduceRight<Step>((rest, term) => {
    switch (term.kind) {
      case 'word':
        return lexicon.add(term.text).reduceRight<Step>((then, id) => oneOf(new Set([id]), then), rest);
      case 'gap':
        return gap(term.max, term.crossesSentences ? Mark.far : IN_SENTENCE, rest);
      case 'sign':
        return sign(term.sign, rest);
      default:
        return group(term, rest, lexicon);
    }
  }, next);
}

function oneOf(ids: ReadonlySet<number>, next: Step): Step {
  return (attempt, at, barriers) =>
    reaches(attempt, at, barriers) && ids.has(attempt.words.ids[at] as number) && next(attempt, at + 1, IN_CLAUSE);
}

function gap(max: number, barriers: number, next: Step): Step {
  return (attempt, from) => {
    for (let at = from; !next(attempt, at, barriers); at++) {
      if (at === from + max || !reaches(attempt, at, barriers)) return false;
    }
    return true;
  };
}

function group(term: Term & { kind: 'group' }, next: Step, lexicon: Lexicon): Step {
  if (term.negated) {
    const follows = choice(term.options, () => true, lexicon);
    return (attempt, at, barriers) => !follows(attempt, at, barriers) && next(attempt, at, barriers);
  }
  if (term.min > 0) return choice(term.options, next, lexicon);
  let step = next;
  for (let i = 0; i < term.max; i++) {
    const once = choice(term.options, step, lexicon);
    step = (attempt, at, barriers) => once(attempt, at, barriers) || next(attempt, at, barriers);
  }
  return step;
}

/** Looks up the alternatives by the word at hand, longest first, so that a large class costs one look-up. */
function choice(options: readonly Term[][], next: Step, lexicon: Lexicon): Step {
  const byWord = new Map<number, Step[]>();
  const others: Step[] = [];
  for (const option of options.toSorted((a, b) => b.length - a.length)) {
    let compiled: Step | undefined;
    const step: Step = (attempt, at, barriers) => {
      compiled ??= sequence(option, next, lexicon);
      return compiled(attempt, at, barriers);
    };
    const ids = new Set<number>();
    if (addFirstWords(option, lexicon, ids) !== 'those') others.push(step);
    else for (const id of ids) byWord.set(id, [...(byWord.get(id) ?? []), step]);
  }
  return (attempt, at, barriers) => {
    const steps = reaches(attempt, at, 0) ? byWord.get(attempt.words.ids[at] as number) : undefined;
    if (steps) for (const step of steps) if (step(attempt, at, barriers)) return true;
    for (const step of others) if (step(attempt, at, barriers)) return true;
    return false;
  };
}

function sign(which: Sign, next: Step): Step {
  switch (which) {
    case ',':
      return (attempt, at, barriers) => next(attempt, at, barriers & ~Mark.clause);
    case '^':
      return (attempt, at, barriers) =>
        reaches(attempt, at, 0) && !reaches(attempt, at, BOUNDARY) && next(attempt, at, barriers & Mark.far);
    case '$':
      return (attempt, at, barriers) => !reaches(attempt, at, BOUNDARY) && next(attempt, at, barriers);
    case '<':
    case '>': {
      const edge = which === '<' ? 'start' : 'end';
      return (attempt, at, barriers) => {
        if (!next(attempt, at, barriers)) return false;
        attempt[edge] = at;
        return true;
      };
    }
    default: {
      const mark = which === '#' ? Mark.number : Mark.capitalised;
      return (attempt, at, barriers) =>
        reaches(attempt, at, barriers) && !reaches(attempt, at, mark) && next(attempt, at + 1, IN_CLAUSE);
    }
  }
}
