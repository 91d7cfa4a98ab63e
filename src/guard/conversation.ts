import { HedgerowError, typeName } from '../core/errors.js';
import type { Steps } from '../core/steps.js';
import type { Action, Message, Report } from '../core/types.js';
import { nearest } from '../core/validate.js';
import { BodyError } from '../wire/body-error.js';
import { readMessages } from '../wire/messages.js';
import type { Passage } from '../wire/passage.js';
import { isFields, StringReader } from '../wire/strings.js';
import { guardRequest } from './request.js';
import type { Scan } from './scan.js';
import type { SystemRole } from './types.js';

export const SYSTEM_ROLES: readonly SystemRole[] = ['scan', 'trust', 'reject'];

export function* guardConversation<M extends Message>(
  scan: Scan,
  messages: readonly M[],
  systemRole: SystemRole = 'trust',
): Steps<{ action: Action; reports: Report[]; messages: M[] }> {
  if (!Array.isArray(messages))
    throw new HedgerowError('invalid_input', `messages must be an array, but it is ${typeName(messages)}.`);
  const odd = messages.findIndex((message) => !isFields(message));
  if (odd >= 0)
    throw new HedgerowError(
      'invalid_input',
      `messages[${odd}] must be an object, but it is ${typeName(messages[odd])}.`,
    );
  const hidden = messages.findIndex((message) => 'content' in message && !Object.hasOwn(message, 'content'));
  if (hidden >= 0)
    throw new HedgerowError('invalid_input', `messages[${hidden}] inherits its content. Pass a plain object.`);
  if (!SYSTEM_ROLES.includes(systemRole)) {
    throw new HedgerowError(
      'invalid_option',
      `There is no systemRole "${systemRole}". ${nearest(`${systemRole}`, SYSTEM_ROLES)}`,
    );
  }

  let passages: Passage[];
  try {
    passages = readMessages(messages, [], new StringReader(scan.engine.limits.maxDepth));
  } catch (error) {
    if (!(error instanceof BodyError)) throw error;
    const report = yield* scan.refuse('prompt', error);
    return { action: report.action, reports: [report], messages: report.action === 'block' ? [] : [...messages] };
  }
  const { action, reports, changes } = yield* guardRequest(scan, passages, { systemRole });
  return { action, reports, messages: [...changes.apply(messages)] };
}
