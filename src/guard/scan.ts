import { applyEdits, byPosition, type Edit } from '../core/edits.js';
import type { Steps } from '../core/steps.js';
import type { Path, Report, ScanError, Stage } from '../core/types.js';
import { SLICE } from '../match/whole-text.js';
import { redactions } from '../redact/redactions.js';
import { type Origin, storeOf, type VaultStore } from '../redact/vault.js';
import type { Passage, Slot } from '../wire/passage.js';
import { audit } from './audit.js';
import { addErrors, type CaseFile, type Exhibit, forSlot, proseOf, STAGE_OF } from './case-file.js';
import type { Engine } from './engine.js';
import { inspectSlot } from './inspect.js';
import { checkJoins } from './joins.js';
import { sanitise } from './sanitise.js';
import { checkScanOptions } from './scan-options.js';
import { findAcrossSeams } from './seams.js';
import type { ScanOptions } from './types.js';
import { toReport, type Verdict, verdictOn } from './verdict.js';

export interface Outcome {
  report: Report;
  /** What to change in each slot of the passage. None on a block. */
  edits: Map<Slot, Edit[]>;
}

/** Gives the edits that put values back into a slot, after its verdict. */
export type Restorer = (slot: Slot) => Edit[];

const ORIGIN_OF: Readonly<Record<Stage, Origin>> = {
  prompt: 'prompt',
  context: 'context',
  output: 'output',
  tool_call: 'output',
};
/** A scan's fixed cost, in characters, so that many short strings give the event loop its turn too. */
const COST_PER_TEXT = 64;

/** One call or request. Its passages are first all examined, then each is concluded. */
export class Scan {
  readonly vault: VaultStore | undefined;
  /** Keys of the body in which something was found. They are values too, so paths do not show them. */
  private hiddenKeys: Set<string | number> | undefined;
  private sincePause = 0;

  constructor(
    readonly engine: Engine,
    readonly options: ScanOptions,
  ) {
    checkScanOptions(options);
    this.vault = options.vault && storeOf(options.vault);
  }

  /** With `trusted`, nothing is looked for, but the passage can still have known values replaced. */
  *examine({ role, slots, unscanned }: Passage, trusted = false): Steps<CaseFile> {
    const started = this.now();
    const stage = STAGE_OF[role];
    const file: CaseFile = { role, stage, exhibits: [], errors: [], unscanned, score: 0, elapsedMs: 0 };
    // System messages and replies speak of rules and roles as a matter of course.
    const sensitivity = role === 'system' || role === 'assistant' ? 'lenient' : this.engine.policy.sensitivity[stage];
    for (const slot of slots) {
      this.vault?.reserve(slot.text);
      const exhibit: Exhibit = { slot, hits: [] };
      file.exhibits.push(exhibit);
      if (trusted) continue;
      if (this.sincePause > SLICE) {
        this.sincePause = 0;
        yield;
      }
      this.sincePause += slot.text.length + COST_PER_TEXT;
      const { hits, errors, score } = yield* inspectSlot(this.engine, slot, stage, sensitivity);
      file.score = Math.max(file.score, score);
      addErrors(file, errors);
      exhibit.hits = hits.length > 0 ? forSlot(hits, slot, file) : hits;
      if (slot.kind === 'key' && hits.length > 0)
        this.hiddenKeys = (this.hiddenKeys ?? new Set<string | number>()).add(slot.text);
    }
    if (stage === 'prompt' && slots.length > 1 && !trusted && file.errors.length === 0) {
      yield* findAcrossSeams(proseOf(file), this.engine.rulesAt(stage));
    }
    file.elapsedMs = this.now() - started;
    return file;
  }

  /**
   * Fills the vault from all of `files`, and then marks each of its values wherever it stands. A restored value comes
   * back in the next request, often without the cue word that gave it away.
   */
  shareValues(files: readonly CaseFile[]): void {
    const { vault, engine } = this;
    if (!vault || engine.monitor) return;
    for (const file of files) for (const exhibit of file.exhibits) this.redact(exhibit, file.stage);
    for (const { exhibits, stage, errors } of files) {
      if (errors.some(({ code }) => code === 'limit_exceeded')) continue;
      const { byId, isAllowed } = engine.rulesAt(stage);
      for (const exhibit of exhibits) {
        const { text, kind } = exhibit.slot;
        if (kind === 'signed') continue;
        const covered = new Set(
          exhibit.hits.filter(({ rule }) => rule.action !== 'allow').map(({ start, end }) => `${start}-${end}`),
        );
        for (const { start, end, item } of vault.known.find(text)) {
          const rule = byId.get(item.ruleId);
          if (
            !rule ||
            rule.action === 'allow' ||
            covered.has(`${start}-${end}`) ||
            isAllowed(text, { ruleId: rule.id, start, end })
          )
            continue;
          exhibit.hits.push({
            rule: rule.action === 'redact' ? rule : { ...rule, action: 'redact' },
            start,
            end,
            via: 0,
          });
        }
      }
    }
  }

  /** Decides, redacts and restores, and writes the report and its audit event. */
  *conclude(file: CaseFile, restorer?: Restorer): Steps<Outcome> {
    const started = this.now();
    const { engine } = this;
    const edits = new Map<Slot, Edit[]>();
    let decision = verdictOn(file, engine);
    for (const { hits } of file.exhibits) if (hits.length > 1) hits.sort(byPosition);

    if (decision.verdict === 'redact') {
      for (const exhibit of file.exhibits) edits.set(exhibit.slot, this.redact(exhibit, file.stage));
      if (yield* checkJoins(engine, file, edits))
        decision = { verdict: 'block', reason: file.errors.length > 0 ? 'error' : 'rule' };
    }
    const blocked = decision.verdict === 'block' && !engine.monitor;
    if (blocked || engine.monitor) edits.clear();
    if (restorer && !blocked) {
      for (const { slot } of file.exhibits) edits.set(slot, merge(edits.get(slot) ?? [], restorer(slot)));
    }

    const text = blocked ? '' : editedProse(file, edits);
    const report = toReport(file, decision, text, engine, (path) => this.hideKeys(path));
    const sanitized = decision.verdict === 'block' ? yield* this.sanitised(file, decision) : undefined;
    if (sanitized !== undefined) report.sanitized = sanitized;
    audit(engine, report, file.elapsedMs + this.now() - started, this.options);
    return { report, edits };
  }

  /** Reports input that could not be scanned at all. */
  *refuse(role: 'prompt' | 'output', { code, message }: ScanError): Steps<Report> {
    const file: CaseFile = {
      role,
      stage: role,
      exhibits: [],
      errors: [{ code, message }],
      unscanned: [],
      score: 0,
      elapsedMs: 0,
    };
    return (yield* this.conclude(file)).report;
  }

  private redact({ slot, hits }: Exhibit, stage: Stage): Edit[] {
    const targets = hits.filter(({ rule, start, end }) => rule.action === 'redact' && end > start);
    return targets.length > 0
      ? redactions(slot.text, targets, this.engine.monitor ? undefined : this.vault, ORIGIN_OF[stage])
      : [];
  }

  private *sanitised(file: CaseFile, { reason }: Verdict): Steps<string | undefined> {
    if (file.errors.length > 0) return undefined;
    const texts: (string | undefined)[] = [];
    for (const { slot, hits } of proseOf(file))
      texts.push(yield* sanitise(this.engine, slot.text, hits, file.stage, reason === 'sum'));
    return texts.includes(undefined) ? undefined : texts.join('\n');
  }

  /** Reading the clock costs as much as scanning several words, and only audit events use it. */
  private now(): number {
    return this.engine.onAudit ? performance.now() : 0;
  }

  private hideKeys(path: Path): Path {
    // Personal data is not looked for in every place, so keys that could be some are hidden too.
    return path.map((key) =>
      typeof key === 'string' && (this.hiddenKeys?.has(key) || /@|(?:\d\D?\D?){7}/.test(key)) ? '*' : key,
    );
  }
}

function editedProse(file: CaseFile, edits: ReadonlyMap<Slot, Edit[]>): string {
  const [first, second] = file.exhibits;
  if (edits.size === 0 && !second && first?.slot.kind === 'text') return first.slot.text;
  return proseOf(file)
    .map(({ slot }) => applyEdits(slot.text, edits.get(slot) ?? []))
    .join('\n');
}

/** Restores what redaction left alone. Both lists are in order. */
function merge(redacted: readonly Edit[], restored: readonly Edit[]): Edit[] {
  let next = 0;
  const clear = restored.filter(({ start, end }) => {
    while ((redacted[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    return (redacted[next]?.start ?? end) >= end;
  });
  return [...redacted, ...clear].sort(byPosition);
}
