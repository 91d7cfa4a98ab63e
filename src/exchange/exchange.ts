import { expectString } from '../core/errors.js';
import { runAsync, runSync, type Steps } from '../core/steps.js';
import type { Action, Path, Report, ScanError } from '../core/types.js';
import { notify } from '../guard/audit.js';
import { guardReply } from '../guard/reply.js';
import { type Guarded, guardRequest } from '../guard/request.js';
import { Scan } from '../guard/scan.js';
import { Conversation } from '../guard/tool-call.js';
import { createVault, storeOf, type Vault } from '../redact/vault.js';
import { BodyError, unreadable } from '../wire/body-error.js';
import type { Changes } from '../wire/changes.js';
import { passage } from '../wire/passage.js';
import { readReply } from '../wire/reply.js';
import { type Format, readRequest } from '../wire/request.js';
import { StringReader } from '../wire/strings.js';
import { decodeUtf8, parseRequestText } from './body-text.js';
import type { Settings } from './options.js';
import { type Refusal, refusalFor } from './refusal.js';

/** What an adapter is to do with a body: refuse it, send `changed` in its place, or with neither, pass it on as it is. */
export interface Decision<Body> {
  refused?: { report: Report; refusal: Refusal };
  changed?: Body;
}

/** What a handler can learn of its request. It grows when the reply has been scanned. */
export interface ExchangeState {
  action: Action;
  reports: Report[];
  vault: Vault | undefined;
}

const BINARY_TYPE =
  /^(?:image\/(?!svg)|audio\/|video\/|font\/|application\/(?:octet-stream|pdf|zip|gzip|wasm|vnd\.(?!.*(?:json|xml)$)))/;

/** One request and its reply. Every adapter runs this flow, and adds only its own way of reading and writing bodies. */
export class Exchange {
  readonly state: ExchangeState;
  private readonly reader: StringReader;
  private conversation = new Conversation([], new Set());

  private constructor(
    private readonly settings: Settings<never, unknown>,
    private readonly report: (report: Report) => void,
    private readonly scan: Scan,
    private readonly systemPrompt: string,
  ) {
    this.state = { action: 'allow', reports: [], vault: scan.options.vault };
    this.reader = new StringReader(scan.engine.limits.maxDepth);
  }

  static async open<Req>(settings: Settings<Req, unknown>, request: Req, signal?: AbortSignal): Promise<Exchange> {
    const { restore = true, systemPrompt = '' } = settings;
    const engine = await settings.engineFor(request);
    const vault = typeof restore === 'function' ? await restore(request) : restore ? createVault() : undefined;
    if (typeof restore === 'function') storeOf(vault as Vault);
    const ownPrompt = typeof systemPrompt === 'function' ? await systemPrompt(request) : systemPrompt;
    expectString(ownPrompt, 'systemPrompt');
    const scan = new Scan(engine, {
      vault,
      signal,
      requestId: crypto.randomUUID(),
      metadata: await settings.metadata?.(request),
    });
    const { onReport } = settings;
    return new Exchange(
      settings,
      (report) => onReport && notify('onReport', onReport, report, request),
      scan,
      ownPrompt,
    );
  }

  get monitor(): boolean {
    return this.scan.engine.monitor;
  }

  get maxBodyBytes(): number {
    return this.scan.engine.limits.maxBodyBytes;
  }

  /** For a body that is already parsed. `files` are those that came with it. */
  checkValue<T>(body: T, files: readonly Path[] = []): Promise<Decision<T>> {
    return this.run(false, this.guardBody(body, files), (changes) => changes.apply(body));
  }

  /** For a body as it was sent. */
  async checkText(text: string, mediaType: string): Promise<Decision<string>> {
    try {
      const { value, isJson } = parseRequestText(text, mediaType, this.reader.maxDepth);
      const isBareString = isJson && typeof value === 'string';
      const rewrite = (changes: Changes): string =>
        isBareString ? JSON.stringify(changes.apply(value)) : changes.apply(text);
      return await this.run(false, this.guardBody(value), rewrite);
    } catch (error) {
      return this.refuseBody(error, false);
    }
  }

  async checkReply(bytes: Uint8Array, mediaType: string, status: number): Promise<Decision<string>> {
    if (bytes.length === 0) return {};
    try {
      const text = decodeUtf8(bytes);
      if (text === undefined && !BINARY_TYPE.test(mediaType)) throw unreadable('The reply is not UTF-8 text.');
      if (text !== undefined && status === 206)
        throw unreadable('The reply is part of a text, which cannot be scanned whole.');
      const layout =
        text === undefined
          ? { passages: [{ ...passage('output'), unscanned: [[]] }], rewrite: () => '' }
          : readReply(text, { mediaType, status }, this.reader, this.settings.select);
      const steps = guardReply(this.scan, layout.passages, this.conversation, this.trustedPrompt());
      return await this.run(true, steps, layout.rewrite);
    } catch (error) {
      return this.refuseBody(error, true);
    }
  }

  /** Reports a body that cannot be scanned or may not be sent, and refuses it unless the guard only monitors. */
  refuse(error: ScanError, isReply: boolean): Decision<never> {
    const report = runSync(this.scan.refuse(isReply ? 'output' : 'prompt', error));
    this.record(report.action, [report]);
    return report.action === 'block' ? { refused: { report, refusal: refusalFor(report, isReply) } } : {};
  }

  /** Like `refuse`, for anything that was thrown while reading a body. What is no fault of the body is thrown on. */
  refuseBody(error: unknown, isReply: boolean): Decision<never> {
    if (!(error instanceof BodyError)) throw error;
    return this.refuse(error, isReply);
  }

  private *guardBody(body: unknown, files: readonly Path[] = []): Steps<Guarded> {
    const { side, systemRole, attachments, format, select, restore } = this.settings;
    const { passages, hasHistory } = readRequest(body, this.reader, { format: format as Format, select });
    if (files.length > 0) passages.push({ ...passage('prompt'), unscanned: [...files] });
    // Without the history, this turn's [EMAIL_1] would be taken for an earlier turn's.
    if (!hasHistory && typeof restore !== 'function') this.scan.vault?.numberAtRandom();
    this.scan.vault?.reserve(this.systemPrompt);
    const rules = { systemRole, trustExtras: side === 'client', blockAttachments: attachments === 'block' };
    const guarded = yield* guardRequest(this.scan, passages, rules);
    this.conversation = new Conversation(passages, guarded.markers);
    return guarded;
  }

  /** The system prompt as far as the app is known to have written it. */
  private trustedPrompt(): string {
    const messages =
      this.settings.systemRole === 'trust' ? this.conversation.passages.filter(({ role }) => role === 'system') : [];
    return [this.systemPrompt, ...messages.flatMap(({ slots }) => slots.map(({ text }) => text))].join('\n');
  }

  private async run<T>(
    isReply: boolean,
    steps: Steps<Guarded>,
    rewrite: (changes: Changes) => T,
  ): Promise<Decision<T>> {
    let guarded: Guarded;
    try {
      guarded = await runAsync(steps, this.scan.options.signal);
    } catch (error) {
      return this.refuseBody(error, isReply);
    }
    const { action, reports, refusal: report, changes } = guarded;
    this.record(action, reports);
    if (report)
      return {
        refused: { report, refusal: refusalFor(report, isReply, this.scan.engine.policy.controls.refusalMessage) },
      };
    return changes.isEmpty ? {} : { changed: rewrite(changes) };
  }

  private record(action: Action, reports: readonly Report[]): void {
    if (action !== 'allow' && this.state.action !== 'block') this.state.action = action;
    for (const report of reports) {
      this.state.reports.push(report);
      this.report(report);
    }
  }
}
