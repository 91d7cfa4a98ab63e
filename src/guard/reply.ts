import type { Steps } from '../core/steps.js';
import { Changes } from '../wire/changes.js';
import type { Passage } from '../wire/passage.js';
import { guardOutput } from './output.js';
import type { Guarded } from './request.js';
import type { Scan } from './scan.js';
import { type Conversation, guardToolCall } from './tool-call.js';

/** Guards the passages of a reply body: its text and each tool call. A block in any of them refuses the reply. */
export function* guardReply(
  scan: Scan,
  passages: readonly Passage[],
  conversation: Conversation,
  systemPrompt: string,
): Steps<Guarded> {
  const result: Guarded = { action: 'allow', reports: [], refusal: undefined, changes: new Changes() };
  for (const each of passages) {
    const { report, edits } = yield* each.role === 'tool_call'
      ? guardToolCall(scan, each, conversation)
      : guardOutput(scan, each, { systemPrompt, restore: true });
    result.reports.push(report);
    for (const [slot, own] of edits) result.changes.edit(slot, own);
    if (report.action === 'block') result.refusal ??= report;
    if (report.action !== 'allow') result.action = result.refusal ? 'block' : 'redact';
  }
  return result;
}
