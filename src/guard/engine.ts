import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import manifest from '../../package.json' with { type: 'json' };
import { PROMPT_MODEL_ID } from '../classifier/prompt-model.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import type { Layer, Stage, Versions } from '../core/types.js';
import { compilePattern, type LinearPattern, type RegexEngine } from '../match/linear-pattern.js';
import { type ResolvedPolicy, resolvePolicy } from '../policy/resolve.js';
import { broadestFirst, selectRules } from '../policy/selector.js';
import type { Redaction } from '../redact/strategies.js';
import { checkOptions } from './options.js';
import { compileStage, type StageRules } from './stage-rules.js';
import type { GuardOptions } from './types.js';

const DEFAULT_MAX_LENGTH = 256;

/** A guard's settings, checked and compiled once. It holds nothing of any scan. */
export class Engine {
  readonly layers: readonly Layer[];
  readonly policy: ResolvedPolicy;
  readonly limits: Limits = { ...DEFAULT_LIMITS };
  readonly monitor: boolean;
  readonly failOpen: boolean;
  readonly onAudit: GuardOptions['onAudit'];
  readonly regexEngine: RegexEngine | undefined;
  private readonly patterns: LinearPattern[] = [];
  private readonly redactionFor: (ruleId: string) => Redaction;
  private readonly stages: Partial<Record<Stage, StageRules>> = {};
  private knownVersions: Versions | undefined;

  constructor(options: GuardOptions) {
    this.layers = checkOptions(options);
    this.policy = resolvePolicy(options.policy);
    this.monitor = options.mode === 'monitor';
    this.failOpen = options.failMode === 'open';
    this.onAudit = options.onAudit;
    this.regexEngine = options.regexEngine as RegexEngine | undefined;
    this.redactionFor = redactionByRule(options.redaction, [...this.policy.rules.keys()]);
    for (const name of Object.keys(this.limits) as (keyof Limits)[])
      this.limits[name] = options.limits?.[name] ?? this.limits[name];
    for (const { rule } of this.policy.rules.values()) {
      if (rule.pattern === undefined) continue;
      this.patterns.push(
        compilePattern(rule.id, rule.pattern.normalize(), rule.maxLength ?? DEFAULT_MAX_LENGTH, this.regexEngine),
      );
    }
  }

  rulesAt(stage: Stage): StageRules {
    this.stages[stage] ??= compileStage(this.policy, stage, this.layers, this.patterns, this.redactionFor);
    return this.stages[stage];
  }

  get versions(): Versions {
    this.knownVersions ??= Object.freeze({
      package: manifest.version,
      policy: digest(this.policy),
      model: this.layers.includes('nlp') ? PROMPT_MODEL_ID : 'none',
    });
    return this.knownVersions;
  }
}

function redactionByRule(
  option: GuardOptions['redaction'] = 'replace',
  ids: readonly string[],
): (ruleId: string) => Redaction {
  if (typeof option === 'string' || !('byRule' in option)) return () => option;
  const byRule = new Map<string, Redaction>();
  for (const [selector, strategy] of broadestFirst(option.byRule)) {
    for (const id of selectRules(selector, ids, 'redaction.byRule', 'invalid_option')) byRule.set(id, strategy);
  }
  return (ruleId) => byRule.get(ruleId) ?? option.default ?? 'replace';
}

/** Two policies that decide alike have one digest, whatever their names and the order of their keys. */
function digest({ name: _, rules, ...settings }: ResolvedPolicy): string {
  const inForce = [...rules.values()].filter((each) =>
    Object.values(each.settings).some(({ state }) => state !== 'off'),
  );
  const json = JSON.stringify({ ...settings, inForce }, (_key, value: unknown) => {
    if (typeof value === 'function') return String(value);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return bytesToHex(sha256(utf8ToBytes(json))).slice(0, 16);
}
