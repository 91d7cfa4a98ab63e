import type { Located } from '../text/offset-map.js';
import { Holds, Tokeniser, type TokenSink } from '../text/tokeniser.js';
import type { View } from '../text/view.js';
import { CONTEXT, candidate, type Shape } from './matcher.js';
import type { Attempt } from './phrase-program.js';
import type { IndexedPhrase, IndexedShape, TriggerIndex } from './trigger-index.js';
import { MAX_SPLIT, VIA_SHIFT, Words } from './words.js';

/** Takes a match, as a span of the view. */
export type OnMatch = (ruleId: string, span: Located) => void;

interface Trigger {
  at: number;
  shapes: readonly IndexedShape[];
}

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

/**
 * Runs the built-in rules over a view in one pass. A token fires the rules that name it, and each is confirmed as
 * soon as the text within its reach has arrived.
 */
export class TriggerSearch implements TokenSink {
  private readonly tokeniser = new Tokeniser();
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
    const token = Math.max(this.tokeniser.position, this.view.end - MAX_SPLIT - 1);
    return Math.min(token, this.waiting[0]?.at ?? token, this.words.starts[0] ?? token) - CONTEXT;
  }

  advance(): void {
    this.tokeniser.read(this.view, this);
    this.words.settle(this.tokeniser.position);
    this.confirmShapes();
    this.confirmPhrases();
  }

  word(start: number, end: number, hash: number, holds: number): void {
    const { index, view } = this;
    this.fire(start, index.words[this.words.word(start, end, hash, holds)]);
    if (!(holds & (Holds.digit | Holds.innerUpper)) || end - start > MAX_SPLIT) return;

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

  symbol(at: number, code: number): void {
    this.words.symbol(at, code);
    if (code < 128) this.fire(at, this.index.symbols[code]);
  }

  private fire(at: number, shapes: readonly IndexedShape[] | undefined): void {
    if (shapes?.length) this.waiting.push({ at, shapes });
  }

  private confirmShapes(): void {
    const { view, waiting } = this;
    let done = 0;
    for (const { at, shapes } of waiting) {
      if (!view.closed && !shapes.every(({ shape }) => view.has(at + shape.reach))) break;
      done++;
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
    waiting.splice(0, done);
  }

  private confirmPhrases(): void {
    const { words } = this;
    let at = 0;
    for (; at < words.ready; at++) {
      const phrases = this.index.phrases[words.ids[at] as number];
      // A word that must wait has its phrases tried again. The scanner merges the matches that this repeats.
      if (phrases && !phrases.every((entry) => this.tryPhrase(entry, at))) break;
    }
    if (!this.view.closed) words.forget(at);
  }

  /** Returns false if more text is needed to decide. */
  private tryPhrase({ ruleId, program, accept }: IndexedPhrase, at: number): boolean {
    const { attempt, words, view } = this;
    attempt.starved = false;
    const matched = program.run(attempt, at);
    if (attempt.starved && !words.isExhausted(this.tokeniser.position)) return false;
    if (!matched) return true;

    const start = words.starts[attempt.start] as number;
    const end = words.ends[attempt.end - 1] as number;
    if (accept) {
      if (!view.has(end + CONTEXT)) return false;
      const from = Math.max(start - CONTEXT, 0);
      if (!accept(candidate(view.slice(from, end + CONTEXT), start - from, end - from))) return true;
    }
    let via = 0;
    for (let i = attempt.start; i < attempt.end; i++) via |= (words.marks[i] as number) >> VIA_SHIFT;
    this.onMatch(ruleId, { start, end, via });
    return true;
  }
}
