import { isDigit } from '../text/fold.js';
import type { Located } from '../text/offset-map.js';
import { Holds, Token, type Tokens } from '../text/tokeniser.js';
import { MAX_WORD_KEPT, type View } from '../text/view.js';
import { CONTEXT, candidate, type Shape } from './matcher.js';
import type { Attempt } from './phrase-program.js';
import type { IndexedPhrase, PhrasesAt } from './phrases-at.js';
import type { IndexedShape, TriggerIndex } from './trigger-index.js';
import { VIA_SHIFT, Words } from './words.js';

/** Takes a match, as a span of the view. */
export type OnMatch = (ruleId: string, span: Located) => void;

interface Trigger {
  at: number;
  shapes: readonly IndexedShape[];
}

/** A short number before a word, as in `12 apples`. No shape starts with one, and prose is full of them. */
const QUANTITY = /\d{1,4}(?:[.,:]\d{1,3})?[.,;:%)]{0,2}\s{1,2}[a-z]{3}/iy;

/**
 * Runs the built-in rules over a view in one pass. A token fires the rules that name it, and each is confirmed as
 * soon as the text within its reach has arrived.
 */
export class TriggerSearch {
  /** Where the last word in mixed case ended. Every run of base64 has such a word. */
  mixedCaseEnd = 0;
  private readonly words: Words;
  private readonly attempt: Attempt;
  /** Shape triggers that wait to be confirmed, in order. */
  private readonly waiting: Trigger[] = [];
  /** Where each shape's last match ended. Triggers inside a match are not tried again. */
  private matchedTo: Map<Shape, number> | undefined;

  constructor(
    private readonly index: TriggerIndex,
    private readonly view: View,
    private readonly onMatch: OnMatch,
  ) {
    this.words = new Words(index.lexicon, view);
    this.attempt = { words: this.words, starved: false, start: 0, end: 0 };
  }

  /** The view before this offset is no longer needed. */
  get position(): number {
    const token = Math.max(this.view.tokenised, this.view.end - MAX_WORD_KEPT - 1);
    return Math.min(token, this.waiting[0]?.at ?? token, this.words.position ?? token) - CONTEXT;
  }

  advance(tokens: Tokens): void {
    const { data, length } = tokens;
    const { words, index } = this;
    for (let at = 0; at < length; at += Token.size) {
      const start = data[at] as number;
      const hash = data[at + Token.hash] as number;
      const holds = data[at + Token.holds] as number;
      if (holds === Holds.symbol) {
        words.addSymbol(start, hash);
        if (hash < 128) this.fire(start, index.symbols[hash]);
      } else {
        const end = data[at + Token.end] as number;
        this.fire(start, index.words[words.addWord(start, end, hash, holds)]);
        if (holds & (Holds.digit | Holds.innerUpper)) this.fireOnShape(start, end, holds);
        at = words.addPlainWords(tokens, at + Token.size, index.isTrigger) - Token.size;
      }
    }
    words.settle(this.view.tokenised);
    if (this.waiting.length > 0) this.confirmShapes();
    this.confirmPhrases();
  }

  private fireOnShape(start: number, end: number, holds: number): void {
    const { index, view } = this;
    if (holds & Holds.innerUpper && holds & (Holds.lower | Holds.digit)) this.mixedCaseEnd = end;
    // The start of so long a word may have been forgotten. Only hex is that long, and its end will do.
    if (end - start > MAX_WORD_KEPT) {
      this.fire(end - 64, index.codes);
      return;
    }
    if (holds & Holds.innerUpper) this.fire(start, index.prefixes.get(view.slice(start, start + 3)));
    if (!(holds & Holds.digit)) return;
    if (isDigit(view.codeAt(start))) {
      this.fire(start, index.numbers);
      return;
    }
    this.fire(start, index.codes);
    let digits = end;
    while (isDigit(view.codeAt(digits - 1))) digits--;
    if (digits < end) this.fire(digits, index.numbers);
  }

  private fire(at: number, shapes: readonly IndexedShape[] | undefined): void {
    if (shapes !== undefined && shapes.length > 0) this.waiting.push({ at, shapes });
  }

  private confirmShapes(): void {
    const { view, waiting } = this;
    let done = 0;
    for (const { at, shapes } of waiting) {
      if (!view.closed && !shapes.every(({ shape }) => view.has(at + shape.reach))) break;
      done++;
      QUANTITY.lastIndex = at - view.base;
      if (shapes === this.index.numbers && QUANTITY.test(view.text)) continue;
      const from = Math.max(at - CONTEXT, 0);
      for (const { ruleId, shape } of shapes) {
        if (at < (this.matchedTo?.get(shape) ?? 0)) continue;
        const span = shape.find(view.slice(from, at + shape.reach), at - from);
        if (!span) continue;
        this.matchedTo ??= new Map();
        this.matchedTo.set(shape, from + span.end);
        this.onMatch(ruleId, { start: from + span.start, end: from + span.end, via: 0 });
      }
    }
    if (!view.closed) waiting.splice(0, done);
  }

  private confirmPhrases(): void {
    const { words } = this;
    const { ready } = words;
    const { phrases, startsPhrase } = this.index;
    let at = words.nextIn(startsPhrase, 0);
    for (; at < ready; at = words.nextIn(startsPhrase, at + 1)) {
      const candidates = (phrases[words.idOf(at)] as PhrasesAt).candidates(words, at);
      // A word that must wait has its phrases tried again. The scanner drops the matches that this repeats.
      if (candidates && !this.tryPhrases(candidates, at)) break;
    }
    words.forget(at);
  }

  private tryPhrases(phrases: readonly IndexedPhrase[], at: number): boolean {
    return phrases.every((phrase) => this.tryPhrase(phrase, at));
  }

  /** Returns false if more text is needed to decide. */
  private tryPhrase({ ruleId, program, accept }: IndexedPhrase, at: number): boolean {
    const { attempt, words, view } = this;
    attempt.starved = false;
    const matched = program.run(attempt, at);
    if (attempt.starved && !words.isExhausted(this.view.tokenised)) return false;
    if (!matched) return true;

    const start = words.startOf(attempt.start);
    const end = words.endOf(attempt.end - 1);
    if (accept) {
      if (!view.has(end + CONTEXT)) return false;
      const from = Math.max(start - CONTEXT, 0);
      if (!accept(candidate(view.slice(from, end + CONTEXT), start - from, end - from))) return true;
    }
    let via = 0;
    for (let i = attempt.start; i < attempt.end; i++) via |= words.marksOf(i) >> VIA_SHIFT;
    this.onMatch(ruleId, { start, end, via });
    return true;
  }
}
