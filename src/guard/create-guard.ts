import { expectString, HedgerowError } from '../core/errors.js';
import { runAsync, runSync, type Steps } from '../core/steps.js';
import { type Report, type Rule, STAGES, TEXT_STAGES, type TextStage } from '../core/types.js';
import { nearest } from '../core/validate.js';
import type { ResolvedPolicy } from '../policy/resolve.js';
import type { Policy } from '../policy/types.js';
import { textPassage } from '../wire/passage.js';
import { guardConversation } from './conversation.js';
import { Engine } from './engine.js';
import { guardOutput } from './output.js';
import { Scan } from './scan.js';
import { secureChat } from './secure-chat.js';
import type { Guard, GuardOptions, OutputOptions } from './types.js';

const engines = new WeakMap<object, Engine>();

/**
 * Makes a guard. It is synchronous, does no I/O, and throws a HedgerowError on a bad option or policy.
 *
 * @example
 * const guard = createGuard({ policy: 'finance_strict' });
 * const { action, text, findings } = await guard.scanPrompt(input);
 */
export function createGuard(options: GuardOptions = {}): Guard {
  const engine = new Engine(options);
  const scanAt =
    (stage: TextStage) =>
    (text: string, scanOptions?: OutputOptions): Promise<Report> =>
      runAsync(scanText(engine, text, stage, scanOptions ?? {}), scanOptions?.signal);

  const guard: Guard = {
    scanPrompt: scanAt('prompt'),
    scanContext: scanAt('context'),
    scanOutput: scanAt('output'),
    scanSync(text, scanOptions) {
      const stage = scanOptions?.stage ?? 'prompt';
      if (!TEXT_STAGES.includes(stage)) {
        throw new HedgerowError(
          'invalid_option',
          `scanSync has no stage "${stage}". ${nearest(`${stage}`, TEXT_STAGES)}`,
        );
      }
      scanOptions?.signal?.throwIfAborted();
      return runSync(scanText(engine, text, stage, scanOptions ?? {}));
    },
    scanConversation: async (messages, given) => {
      const scanOptions = given ?? {};
      const scan = new Scan(engine, { ...scanOptions, requestId: scanOptions.requestId ?? crypto.randomUUID() });
      return runAsync(guardConversation(scan, messages, scanOptions.systemRole), scanOptions.signal);
    },
    secureChat: (input) => secureChat(engine, input),
    rules: rulesInForce(engine.policy),
    get versions() {
      return engine.versions;
    },
  };
  engines.set(guard, engine);
  return guard;
}

/** Checks a policy now, as `createGuard` would, and returns it. */
export function definePolicy(policy: Policy): Policy {
  new Engine({ policy });
  return policy;
}

/** The engine behind a guard, or undefined for anything else. */
export const engineOf = (guard: unknown): Engine | undefined => engines.get(guard as object);

function* scanText(engine: Engine, text: string, stage: TextStage, options: OutputOptions): Steps<Report> {
  expectString(text, 'The text to scan');
  const scan = new Scan(engine, options);
  if (stage === 'output') return (yield* guardOutput(scan, textPassage(stage, text), options)).report;
  const file = yield* scan.examine(textPassage(stage, text));
  scan.shareValues([file]);
  return (yield* scan.conclude(file)).report;
}

/** A rule that is set differently at different stages is listed once for each setting. */
function rulesInForce({ rules }: ResolvedPolicy): Omit<Rule, 'find'>[] {
  return [...rules.values()].flatMap(({ rule: { find: _, ...rule }, settings }) => {
    const listed = new Map<string, Omit<Rule, 'find'>>();
    for (const stage of STAGES) {
      const setting = settings[stage];
      if (!setting || setting.state === 'off') continue;
      const action = setting.state === 'monitor' ? 'allow' : setting.action;
      const key = `${action} ${setting.severity}`;
      listed.set(key, {
        ...rule,
        action,
        severity: setting.severity,
        stages: [...(listed.get(key)?.stages ?? []), stage],
      });
    }
    return [...listed.values()];
  });
}
