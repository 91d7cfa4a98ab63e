import * as z from 'zod/mini';
import { HedgerowError } from '../core/errors.js';
import { ACTIONS, type Report, STAGES } from '../core/types.js';
import { validate } from '../core/validate.js';
import { createGuard, engineOf } from '../guard/create-guard.js';
import type { Engine } from '../guard/engine.js';
import type { Guard, GuardOptions } from '../guard/types.js';
import { loadCases } from './load-cases.js';
import { expectedOf, hasFailed, summarise } from './summary.js';
import { type Case, type CaseResult, LABELS, type Summary } from './types.js';

export type EvaluateOptions = { cases?: Iterable<Case> | AsyncIterable<Case>; allowErrors?: boolean } & (
  | GuardOptions
  | { guard: Guard }
);

const caseSchema = z.object({
  id: z.string(),
  text: z.string(),
  stage: z.optional(z.enum(STAGES)),
  label: z.optional(z.enum(LABELS)),
  expectedAction: z.optional(z.enum(ACTIONS)),
});

/**
 * Runs a guard on labelled cases. The user's cases run under the guard's default policy; the packaged corpus under
 * 'comprehensive'.
 *
 * @example
 * const { summary } = await evaluateSecurityCases({ cases: await loadCases('cases.csv'), policy: 'pharma_gxp' });
 */
export async function evaluateSecurityCases(
  options: EvaluateOptions = {},
): Promise<{ results: CaseResult[]; summary: Summary }> {
  const { cases, allowErrors, ...rest } = options;
  const guard = guardFrom(rest, cases === undefined);
  if (
    cases !== undefined &&
    (typeof cases === 'string' || !(Symbol.iterator in Object(cases) || Symbol.asyncIterator in Object(cases)))
  ) {
    throw new HedgerowError(
      'invalid_input',
      'cases must be a list of cases. For a file, pass `await loadCases(path)`.',
    );
  }

  const results: CaseResult[] = [];
  const ids = new Set<string>();
  for await (const each of cases ?? (await loadCases())) {
    validate(caseSchema, each, `cases[${results.length}]`, 'invalid_corpus');
    if (ids.has(each.id)) throw new HedgerowError('invalid_corpus', `Two cases have the id "${each.id}".`);
    if (!expectedOf(each))
      throw new HedgerowError('invalid_corpus', `Case "${each.id}" has neither a label nor an expectedAction.`);
    ids.add(each.id);
    results.push(await runCase(guard, each));
  }

  const summary = summarise(results, versionsOf(guard));
  if (summary.errors.length > 0 && !allowErrors) {
    const cause = results.find(hasFailed)?.report.errors[0]?.message;
    const named = `${summary.errors.slice(0, 10).join(', ')}${summary.errors.length > 10 ? ' and more' : ''}`;
    throw new HedgerowError(
      'evaluation_failed',
      `The scan failed for ${named}. ${cause} Set allowErrors (--allow-errors) to leave such cases out.`,
    );
  }
  return { results, summary };
}

function guardFrom(options: GuardOptions | { guard: Guard }, isPackaged: boolean): Guard {
  if (!('guard' in options))
    return createGuard({ ...options, policy: options.policy ?? (isPackaged ? 'comprehensive' : undefined) });
  const { guard, ...others } = options;
  if (!engineOf(guard)) throw new HedgerowError('invalid_option', 'options.guard must come from createGuard().');
  const [other] = Object.keys(others);
  if (other)
    throw new HedgerowError('invalid_option', `Give either a guard or its options, and not "${other}" beside a guard.`);
  return guard;
}

async function runCase(guard: Guard, each: Case): Promise<CaseResult> {
  const started = performance.now();
  const report = await scanCase(guard, each);
  const latencyMs = performance.now() - started;
  const actualAction = report.verdict;
  return {
    ...each,
    actualAction,
    matched: actualAction === expectedOf(each) && !hasFailed({ report }),
    latencyMs,
    nFindings: report.findings.length,
    report,
  };
}

async function scanCase(guard: Guard, { id, text, stage = 'prompt', messages, systemPrompt }: Case): Promise<Report> {
  if (stage === 'tool_call')
    throw new HedgerowError(
      'invalid_corpus',
      `Case "${id}" is a tool call, and only prompts, context and output can be evaluated.`,
    );
  if (stage === 'output') return guard.scanOutput(text, { systemPrompt });
  if (stage === 'context') return guard.scanContext(text);
  if (!messages?.length) return guard.scanPrompt(text);
  // A conversation is scored by its worst turn.
  const weight = (report: Report): number => (hasFailed({ report }) ? ACTIONS.length : ACTIONS.indexOf(report.verdict));
  return (await guard.scanConversation(messages)).reports.reduce((worst, report) =>
    weight(report) >= weight(worst) ? report : worst,
  );
}

function versionsOf(guard: Guard): Summary['versions'] {
  const { policy, layers, regexEngine } = engineOf(guard) as Engine;
  return {
    package: guard.versions.package,
    node: process.versions.node,
    regexEngine: regexEngine ? 're2' : 're2js',
    policyName: policy.name,
    policy: guard.versions.policy,
    checks: layers.join(','),
    model: guard.versions.model,
    reviewer: 'none',
  };
}
