import { CATALOGUE } from '../checks/catalogue.js';
import type { Sensitivity } from '../classifier/model.js';
import { HedgerowError } from '../core/errors.js';
import { type Action, type Rule, type Severity, STAGES, type Stage } from '../core/types.js';
import { validate } from '../core/validate.js';
import { builtInPolicy, DEFAULT_POLICY, policies } from './built-in.js';
import type { Thresholds } from './decision.js';
import { policySchema } from './schema.js';
import { broadestFirst, selectRules } from './selector.js';
import type { AllowEntry, Controls, Override, Policy } from './types.js';

/** How a rule is set at one stage. */
export interface Setting {
  state: 'on' | 'off' | 'monitor';
  severity: Severity;
  action: Action | undefined;
}

export interface ResolvedRule {
  rule: Rule & { category: string };
  settings: Partial<Record<Stage, Setting>>;
}

/** A policy with its ancestors folded in. */
export interface ResolvedPolicy {
  name: string;
  /** Every known rule, on or off, by id. */
  rules: Map<string, ResolvedRule>;
  /** `rules` holds whole ids here. */
  allow: AllowEntry[];
  thresholds: Thresholds;
  sensitivity: Record<Stage, Sensitivity>;
  controls: Controls;
}

const invalid = (message: string): HedgerowError => new HedgerowError('invalid_policy', message);

export function resolvePolicy(given: string | Policy = DEFAULT_POLICY): ResolvedPolicy {
  const line = ancestry(given);
  const resolved: ResolvedPolicy = {
    name: line.at(-1)?.name ?? 'unnamed',
    rules: new Map(),
    allow: [],
    thresholds: { redactAt: 0, blockAt: 0 },
    sensitivity: { prompt: 'balanced', context: 'balanced', output: 'balanced', tool_call: 'balanced' },
    controls: {},
  };
  for (const { id, category, risk, severity, action, stages, description } of CATALOGUE) {
    addRule(resolved, { id, category, risk, severity, action, stages, description });
  }
  for (const policy of line) inherit(resolved, policy);
  return resolved;
}

/** The policy and its ancestors, from `empty` down. */
function ancestry(given: string | Policy): Policy[] {
  const seen = new Set<unknown>();
  for (let next: unknown = given; typeof next === 'object' && next !== null; next = (next as Policy).extends) {
    if (seen.has(next)) throw invalid('The policy extends itself.');
    seen.add(next);
  }
  if (typeof given !== 'string') validate(policySchema, given, 'policy', 'invalid_policy');

  const line: Policy[] = [];
  for (let next = given; line[0] !== policies.empty; next = line[0]?.extends ?? DEFAULT_POLICY) {
    line.unshift(typeof next === 'string' ? builtInPolicy(next) : next);
  }
  return line;
}

function inherit(resolved: ResolvedPolicy, policy: Policy): void {
  const added = new Set<string>();
  for (const rule of policy.rules ?? []) {
    if (added.has(rule.id)) throw invalid(`The policy has two rules with the id "${rule.id}".`);
    if (CATALOGUE.some(({ id }) => id === rule.id)) {
      throw invalid(`"${rule.id}" is a built-in rule. Change it under overrides, or give your rule another id.`);
    }
    if ((rule.pattern === undefined) === (rule.find === undefined)) {
      throw invalid(`Rule "${rule.id}" needs either a pattern or a find function, and not both.`);
    }
    added.add(rule.id);
    addRule(resolved, rule);
  }

  const ids = [...resolved.rules.keys()];
  for (const [selector, override] of broadestFirst(policy.overrides ?? {})) {
    const rules = selectRules(selector, ids, 'overrides').map((id) => resolved.rules.get(id) as ResolvedRule);
    applyOverride(rules, override, selector);
  }
  for (const entry of policy.allow ?? []) {
    const { text, rules, stages }: AllowEntry = typeof entry === 'string' ? { text: entry } : entry;
    resolved.allow.push({
      text: text.normalize(),
      stages,
      rules: rules?.flatMap((selector) => selectRules(selector, ids, 'allow')),
    });
  }
  Object.assign(resolved.thresholds, defined(policy.thresholds));
  const { sensitivity = {} } = policy;
  for (const stage of STAGES) {
    resolved.sensitivity[stage] =
      typeof sensitivity === 'string' ? sensitivity : (sensitivity[stage] ?? resolved.sensitivity[stage]);
  }
  Object.assign(resolved.controls, defined(policy.controls));

  const { redactAt, blockAt } = defined(policy.thresholds);
  if (redactAt !== undefined && blockAt !== undefined && redactAt > blockAt) {
    throw invalid(`thresholds.redactAt (${redactAt}) must not be above blockAt (${blockAt}).`);
  }
}

function addRule(resolved: ResolvedPolicy, rule: Rule): void {
  const settings: ResolvedRule['settings'] = {};
  for (const stage of rule.stages ?? STAGES)
    settings[stage] = { state: 'on', severity: rule.severity, action: rule.action };
  resolved.rules.set(rule.id, { rule: { ...rule, category: rule.category ?? rule.id }, settings });
}

function applyOverride(rules: readonly ResolvedRule[], override: Override, selector: string): void {
  if (override === 'on' || override === 'off') {
    for (const { settings } of rules) for (const setting of Object.values(settings)) setting.state = override;
    return;
  }
  const { stages = STAGES, monitor, ...change } = override === 'monitor' ? { monitor: true } : override;
  // Tuning `pii.*` should not wake the rules that the policy left off, unless it would otherwise do nothing.
  const inForce = rules.filter(({ settings }) => Object.values(settings).some(({ state }) => state !== 'off'));
  const targets = (inForce.length > 0 ? inForce : rules).flatMap(({ settings }) =>
    stages.flatMap((stage) => settings[stage] ?? []),
  );
  if (targets.length === 0) throw invalid(`"${selector}" in overrides names no stage at which its rules run.`);
  for (const setting of targets) {
    Object.assign(setting, defined(change));
    if (monitor) setting.state = 'monitor';
    else if (monitor === false || setting.state === 'off' || 'action' in change) setting.state = 'on';
  }
}

function defined<T extends object>(value: T | undefined): Partial<T> {
  return Object.fromEntries(Object.entries(value ?? {}).filter(([, each]) => each !== undefined)) as Partial<T>;
}
