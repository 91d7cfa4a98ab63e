import { byPosition } from '../core/edits.js';
import { base64 } from '../text/base64.js';
import { EncodedRuns } from '../text/encoded-runs.js';
import type { Located } from '../text/offset-map.js';
import { selectors, tags } from '../text/smuggling.js';
import { TextBuffer } from '../text/text-buffer.js';
import type { Tokens } from '../text/tokeniser.js';
import { View } from '../text/view.js';
import type { LinearPattern } from './linear-pattern.js';
import { PatternSearch } from './pattern-search.js';
import type { TriggerIndex } from './trigger-index.js';
import { TriggerSearch } from './trigger-search.js';

/** A rule's match, as a span of the input. */
export interface Match extends Located {
  ruleId: string;
  /** From a model. */
  score?: number;
}

/** Another check that shares the scanner's pass over one text. */
export interface Observer {
  /** Takes the tokens of the next piece, and returns the offset before which it no longer needs the view. */
  read(tokens: Tokens, view: View): number;
  /** Its matches, as spans of the input. */
  end(): Match[];
}

interface ScannerOptions {
  /** How many decodings led to this text. */
  depth?: number;
  scanDecoded?: (text: string) => Match[];
  observer?: Observer;
}

export interface RuleSet {
  index: TriggerIndex;
  patterns: readonly LinearPattern[];
  /** The rule to report for text that is still encoded at MAX_DECODE_DEPTH, if it is on. */
  tooDeep: string | undefined;
  /** `isPart` tells that the text is a stretch of a longer one. */
  observe?: (isPart: boolean) => Observer;
}

export const MAX_DECODE_DEPTH = 4;

/**
 * Scans one text. It takes the text in chunks of any size, keeps only what its rules can still reach, and finds the
 * same matches however the text is cut.
 */
export class Scanner {
  private readonly matches: Match[] = [];
  private readonly input = new TextBuffer();
  private readonly view = new View();
  private readonly triggers: TriggerSearch;
  private readonly base64Runs = new EncodedRuns(base64, this.view);
  /** These are invisible, so they are gone from the view. */
  private readonly hiddenRuns = [new EncodedRuns(tags, this.input), new EncodedRuns(selectors, this.input)];
  private observed = Number.POSITIVE_INFINITY;
  /** A user's pattern may be written for the text as typed, so it runs on the input, and where the view differs. */
  private readonly onInput: PatternSearch[];
  private readonly onView: PatternSearch[];

  constructor(
    private readonly rules: RuleSet,
    private readonly options: ScannerOptions = {},
  ) {
    const { view, input } = this;
    this.triggers = new TriggerSearch(rules.index, view, (ruleId, span) => this.add(ruleId, view.locate(span)));
    this.onInput = rules.patterns.map(
      (pattern) => new PatternSearch(pattern, input, (span) => this.add(pattern.ruleId, { ...span, via: 0 })),
    );
    this.onView = rules.patterns.map(
      (pattern) =>
        new PatternSearch(
          pattern,
          view,
          (span) => this.add(pattern.ruleId, view.locate({ ...span, via: 0 })),
          (start, end) => view.differs(start, end),
        ),
    );
  }

  push(chunk: string): void {
    this.advance(chunk, false);
    // Patterns look back up to one character, which may be two code units.
    const needed = (searches: readonly { position: number }[]): number =>
      Math.min(...searches.map((search) => search.position)) - 2;
    this.input.forget(needed([...this.hiddenRuns, ...this.onInput]));
    this.view.forget(needed([this.triggers, this.base64Runs, { position: this.observed }, ...this.onView]));
  }

  /** Takes the last chunk, and returns the matches in order. One rule's matches may overlap. */
  end(chunk = ''): Match[] {
    this.advance(chunk, true);
    for (const match of this.options.observer?.end() ?? []) this.matches.push(match);
    if (this.matches.length < 2) return this.matches;
    const sorted = this.matches.sort(
      (a, b) => byPosition(a, b) || compare(a.ruleId, b.ruleId) || a.via - b.via || (b.score ?? 0) - (a.score ?? 0),
    );
    return sorted.filter((match, i) => !repeats(match, sorted[i - 1]));
  }

  private advance(chunk: string, last: boolean): void {
    this.input.append(chunk, last);
    const tokens = this.view.read(chunk, last);
    if (this.options.observer) this.observed = this.options.observer.read(tokens, this.view);
    this.triggers.advance(tokens);
    for (const search of this.onInput) search.advance();
    for (const search of this.onView) search.advance();
    const hasNoRun = this.triggers.mixedCaseEnd <= this.base64Runs.position;
    if (hasNoRun && !last) this.base64Runs.skipClosedRuns();
    if (!hasNoRun || !last) this.scanDecoded(this.base64Runs, this.view);
    if (!last || this.view.hasSeams) for (const runs of this.hiddenRuns) this.scanDecoded(runs);
  }

  /** A match inside an encoded run is reported as the whole run. */
  private scanDecoded(runs: EncodedRuns, view?: View): void {
    const { depth = 0, scanDecoded } = this.options;
    for (let run = runs.next(); run; run = runs.next()) {
      const encoded = { start: run.start, end: run.end, via: runs.encoding.via | (run.via ?? 0) };
      const span = view ? view.locate(encoded) : encoded;
      if (depth < MAX_DECODE_DEPTH) {
        const inner = scanDecoded?.(run.text) ?? new Scanner(this.rules, { depth: depth + 1 }).end(run.text);
        for (const match of inner) this.matches.push({ ...match, ...span, via: span.via | match.via });
      } else if (this.rules.tooDeep) {
        this.add(this.rules.tooDeep, span);
      }
    }
  }

  private add(ruleId: string, { start, end, via }: Located): void {
    this.matches.push({ ruleId, start, end, via });
  }
}

const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

const repeats = (match: Match, previous: Match | undefined): boolean =>
  previous?.ruleId === match.ruleId && previous.start === match.start && previous.end === match.end;
