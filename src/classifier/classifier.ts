import type { Match, Observer } from '../match/scanner.js';
import type { Tokens } from '../text/tokeniser.js';
import { MAX_WORD_KEPT, type View } from '../text/view.js';
import { Block, type Scored, Size } from './block.js';
import type { Model } from './model.js';
import { SentenceReader } from './sentences.js';

/** The ids of the classifier's findings are this and a kind of attack. */
export const CLASSIFIER = 'injection.classifier.';
/** The id of the match that carries a text's score, whether or not it is an attack. It raises no finding. */
export const SCORE = '=score';

/** Its arrays cost more to allocate than a short text does to scan, so the last one is kept for the next text. */
let spare: Block | undefined;

/** Scores one text in the scanner's pass, and points at the sentences that make it an attack. */
export class Classifier implements Observer {
  private readonly block = spare ?? new Block();
  private readonly reader: SentenceReader;
  private view: View | undefined;
  private readonly matches: Match[] = [];
  /** The highest score so far, in log-odds. */
  best = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly model: Model,
    private readonly threshold: number,
    /** The block is all of the text, and not one of many stretches. */
    private isWhole: boolean,
  ) {
    spare = undefined;
    this.reader = new SentenceReader(model.dictionary, this.block.draft, (start, end, buckets, count) =>
      this.add(start, end, buckets, count),
    );
  }

  read(tokens: Tokens, view: View): number {
    this.view = view;
    this.reader.read(tokens, view);
    return Math.min(this.reader.position, view.end - MAX_WORD_KEPT);
  }

  end(): Match[] {
    const end = this.block.spans.at(-1)?.end;
    if (end !== undefined) {
      this.judge();
      this.matches.push({ ruleId: SCORE, start: 0, end, via: 0, score: this.model.calibrated(this.best) });
    }
    this.block.keep(0);
    spare = this.block;
    return this.matches;
  }

  private add(start: number, end: number, buckets: Int32Array, count: number): void {
    if (this.block.spans.length === Size.sentences) {
      this.isWhole = false;
      this.judge();
      this.block.keep(Size.part - 1);
    }
    this.block.add((this.view as View).locate({ start, end, via: 0 }), buckets, count);
  }

  private judge(): void {
    const { block, model } = this;
    const count = block.spans.length;
    const flagged: Scored[] = [];
    const consider = (first: number, last: number): void => {
      const isAll = this.isWhole && last - first + 1 === count;
      const score = block.score(model, first, last) - (isAll ? 0 : model.file.partMargin);
      if (score > this.best) this.best = score;
      if (score >= this.threshold) flagged.push({ first, last, score });
    };

    block.weigh(model);
    if (count > Size.part) consider(0, count - 1);
    for (let first = 0; first < count; first++) {
      for (let last = first; last < Math.min(first + Size.part, count); last++) consider(first, last);
    }
    if (flagged.length > 0) this.report(flagged);
  }

  /** Of each flagged stretch, the sentences that lean toward an attack by themselves, or else the one that leans most. */
  private report(flagged: readonly Scored[]): void {
    const { block, model } = this;
    const own = block.spans.map((_, i) => block.score(model, i, i));
    const scores = own.map(() => Number.NEGATIVE_INFINITY);
    for (const { first, last, score } of flagged) {
      const floor = Math.min(Math.max(...own.slice(first, last + 1)), 0);
      for (let i = first; i <= last; i++)
        if ((own[i] as number) >= floor) scores[i] = Math.max(scores[i] as number, score);
    }

    for (let first = 0; first < scores.length; first++) {
      if ((scores[first] as number) < this.threshold) continue;
      let last = first;
      while ((scores[last + 1] ?? Number.NEGATIVE_INFINITY) >= this.threshold) last++;
      const spans = block.spans.slice(first, last + 1);
      this.matches.push({
        ruleId: CLASSIFIER + model.kindOf(spans.flatMap((_, i) => [...block.bucketsOf(first + i)])),
        start: spans[0]?.start ?? 0,
        end: spans.at(-1)?.end ?? 0,
        via: spans.reduce((via, span) => via | span.via, 0),
        score: model.calibrated(Math.max(...scores.slice(first, last + 1))),
      });
      first = last;
    }
  }
}
