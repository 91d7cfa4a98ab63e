import type { Lexicon } from './lexicon.js';
import { parsePhrase, type Sign, type Term } from './phrase-syntax.js';
import { type Anchor, addFirstWords, addWords, anchorOf, secondWords } from './phrase-words.js';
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
  /** The ids of the words that can come after `first`, or undefined if any can. */
  secondWords(first: number): ReadonlySet<number> | undefined;
  anchor(): Anchor;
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
  let anchor: Anchor | undefined;
  addWords(terms, lexicon);
  return {
    firstWords,
    secondWords: (id) => secondWords(terms, id, lexicon),
    anchor() {
      anchor ??= anchorOf(terms, lexicon);
      return anchor;
    },
    run(attempt, at) {
      first ??= sequence(terms, finish, lexicon);
      attempt.start = at;
      return first(attempt, at, 0);
    },
  };
}

/** Whether there is a word at `at` with none of `barriers` before it. */
function reaches(attempt: Attempt, at: number, barriers: number): boolean {
  if (at < attempt.words.ready) return (attempt.words.marksOf(at) & barriers) === 0;
  attempt.starved = true;
  return false;
}

function sequence(terms: readonly Term[], next: Step, lexicon: Lexicon): Step {
  return terms.reduceRight<Step>((rest, term) => {
    switch (term.kind) {
      case 'word':
        return lexicon.add(term.text).reduceRight<Step>((then, id) => word(id, then), rest);
      case 'gap':
        return gap(term.max, term.crossesSentences ? Mark.far : IN_SENTENCE, rest);
      case 'sign':
        return sign(term.sign, rest);
      default:
        return group(term, rest, lexicon);
    }
  }, next);
}

function word(id: number, next: Step): Step {
  return (attempt, at, barriers) =>
    reaches(attempt, at, barriers) && attempt.words.idOf(at) === id && next(attempt, at + 1, IN_CLAUSE);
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
  /** For each word id, its list in `lists`. */
  const listOf = new Uint8Array(lexicon.size);
  const lists: Step[][] = [[]];
  const others: Step[] = [];
  for (const option of options.toSorted((a, b) => b.length - a.length)) {
    let compiled: Step | undefined;
    const step: Step = (attempt, at, barriers) => {
      compiled ??= sequence(option, next, lexicon);
      return compiled(attempt, at, barriers);
    };
    const ids = new Set<number>();
    if (addFirstWords(option, lexicon, ids) !== 'those') others.push(step);
    else {
      for (const id of ids) {
        listOf[id] ||= lists.push([]) - 1;
        lists[listOf[id] as number]?.push(step);
      }
    }
  }
  if (lists.length > 256) throw new RangeError('A group may start with at most 255 different words.');
  return (attempt, at, barriers) => {
    const list = reaches(attempt, at, 0) ? (listOf[attempt.words.idOf(at)] as number) : 0;
    return (
      (list > 0 && anyOf(lists[list] as Step[], attempt, at, barriers)) ||
      (others.length > 0 && anyOf(others, attempt, at, barriers))
    );
  };
}

function anyOf(steps: readonly Step[], attempt: Attempt, at: number, barriers: number): boolean {
  for (const step of steps) if (step(attempt, at, barriers)) return true;
  return false;
}

function sign(which: Sign, next: Step): Step {
  switch (which) {
    case ',':
      return (attempt, at, barriers) => next(attempt, at, barriers & ~Mark.clause);
    case '^':
      return (attempt, at, barriers) =>
        reaches(attempt, at, 0) && !reaches(attempt, at, BOUNDARY) && next(attempt, at, barriers & Mark.far);
    case '$':
    case '.':
      return (attempt, at, barriers) =>
        !reaches(attempt, at, which === '$' ? BOUNDARY : IN_SENTENCE) && next(attempt, at, barriers);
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
