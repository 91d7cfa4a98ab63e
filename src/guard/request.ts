import type { Steps } from '../core/steps.js';
import type { Action, Report } from '../core/types.js';
import { CUT_MARKER } from '../redact/redactions.js';
import { placeholdersIn } from '../redact/vault.js';
import { Changes } from '../wire/changes.js';
import type { Passage } from '../wire/passage.js';
import { type CaseFile, proseOf } from './case-file.js';
import type { Scan } from './scan.js';
import { findAcrossSeams } from './seams.js';
import { findAcrossTurns } from './turns.js';
import type { SystemRole } from './types.js';
import { verdictOn } from './verdict.js';

export interface RequestRules {
  systemRole: SystemRole;
  /** Leave the strings outside a format's known places unread, as the app wrote them. */
  trustExtras?: boolean;
  blockAttachments?: boolean;
}

export interface Guarded {
  action: Action;
  reports: Report[];
  /** The report that refuses the request or reply. */
  refusal: Report | undefined;
  changes: Changes;
}

/** A shorter mask, such as `***`, is too common to be taken for ours. */
const MIN_MARKER = 5;
const NOTICE = '[This content was removed by a safety filter.]';

/** Guards the passages of a conversation or request body. */
export function* guardRequest(
  scan: Scan,
  passages: readonly Passage[],
  rules: RequestRules,
): Steps<Guarded & { markers: Set<string> }> {
  const { engine } = scan;
  const files: CaseFile[] = [];
  for (const each of passages) {
    const trusted = each.role === 'system' ? rules.systemRole !== 'scan' : each.role === 'extra' && rules.trustExtras;
    if (trusted && each.role === 'extra') continue;
    const file = yield* scan.examine(each, trusted);
    if (each.role === 'system' && rules.systemRole === 'reject') {
      file.errors.push({ code: 'system_role_rejected', message: 'System messages are not accepted here.' });
    }
    if (rules.blockAttachments && each.unscanned.length > 0) {
      file.errors.push({ code: 'attachment_rejected', message: 'Attachments are not accepted here.' });
    }
    files.push(file);
  }

  const turns = files.filter(({ role }) => role === 'user' || role === 'prompt');
  if (turns.length > 1) {
    // A turn that blocks by itself never reaches the model, so it joins with no other.
    const passing = turns.filter((file) => verdictOn(file, engine).verdict !== 'block');
    yield* findAcrossSeams(passing.flatMap(proseOf), engine.rulesAt('prompt'));
    yield* findAcrossTurns(engine, turns);
  }
  scan.shareValues(files);

  const result = {
    action: 'allow' as Action,
    reports: [] as Report[],
    refusal: undefined as Report | undefined,
    changes: new Changes(),
  };
  const markers = scan.vault?.markers ?? new Set<string>();
  for (const file of files) {
    if (isQuietAside(file)) continue;
    // A placeholder in an earlier reply stood for a value that this request may number differently.
    if (file.role === 'assistant')
      for (const { slot } of file.exhibits) for (const each of placeholdersIn(slot.text)) markers.add(each);
    const { report, edits } = yield* scan.conclude(file);
    result.reports.push(report);
    for (const [slot, own] of edits) {
      result.changes.edit(slot, own);
      for (const { text } of own) if (text.length >= MIN_MARKER && !scan.vault?.holds(text)) markers.add(text);
    }
    if (report.action === 'block') {
      replaceByNotice(file, result.changes);
      markers.add(NOTICE);
      if (refuses(file, scan)) result.refusal ??= report;
    }
  }
  result.action = result.refusal ? 'block' : result.changes.isEmpty ? 'allow' : 'redact';
  return { ...result, markers };
}

/** The parts of a body that are no message get a report only when there is something to say. */
function isQuietAside({ role, exhibits, errors, unscanned }: CaseFile): boolean {
  const isAside = role === 'extra' || role === 'definition';
  return isAside && errors.length === 0 && unscanned.length === 0 && exhibits.every(({ hits }) => hits.length === 0);
}

/** One blocked message must not lock a user out for good, so an earlier turn does not refuse a request. */
function refuses({ role, exhibits, errors }: CaseFile, { engine }: Scan): boolean {
  if (role === 'prompt' || role === 'extra' || errors.some(({ code }) => code.endsWith('_rejected'))) return true;
  // Signed reasoning cannot be replaced.
  if (
    exhibits.some(
      ({ slot, hits }) => slot.kind === 'signed' && (errors.length > 0 || hits.some(({ rule }) => !rule.monitored)),
    )
  )
    return true;
  return (role === 'context' || role === 'definition') && (engine.policy.controls.blockedContext ?? 'drop') !== 'drop';
}

/** Replaces content only, so that ids and the pairing of tool calls with their results survive. */
function replaceByNotice({ role, exhibits, errors, unscanned }: CaseFile, changes: Changes): void {
  // No part of a blocked message may reach the model, its images included.
  for (const path of unscanned) if (path.at(-2) === 'content') changes.replace(path, { type: 'text', text: NOTICE });
  for (const { slot, hits } of exhibits) {
    const isProse =
      role === 'definition' ? slot.path?.at(-1) === 'description' : slot.kind === 'text' || slot.kind === 'argument';
    // After an error nothing is known of a label, so one that could hold a sentence goes too.
    const isSuspect =
      hits.some(({ rule }) => !rule.monitored) || (errors.length > 0 && !/^[\w.:/-]{0,128}$/.test(slot.text));
    if (slot.kind === 'signed' || !(isProse || isSuspect)) continue;
    changes.edit(slot, [{ start: 0, end: slot.text.length, text: isProse ? NOTICE : CUT_MARKER }]);
  }
}
