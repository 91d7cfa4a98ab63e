import codingAgent from '../../policies/coding_agent.json' with { type: 'json' };
import comprehensive from '../../policies/comprehensive.json' with { type: 'json' };
import educationSafe from '../../policies/education_safe.json' with { type: 'json' };
import empty from '../../policies/empty.json' with { type: 'json' };
import enterpriseDefault from '../../policies/enterprise_default.json' with { type: 'json' };
import financeStrict from '../../policies/finance_strict.json' with { type: 'json' };
import openResearch from '../../policies/open_research.json' with { type: 'json' };
import pharmaGxp from '../../policies/pharma_gxp.json' with { type: 'json' };
import { HedgerowError } from '../core/errors.js';
import { nearest } from '../core/validate.js';
import type { Policy } from './types.js';

export const DEFAULT_POLICY = 'enterprise_default';

const FILES = [
  enterpriseDefault,
  pharmaGxp,
  financeStrict,
  educationSafe,
  codingAgent,
  openResearch,
  comprehensive,
  empty,
];
/** llmshieldr's names for the same policies. */
const ALIASES = new Map([
  ['baseline', DEFAULT_POLICY],
  ['custom', 'empty'],
]);

/** The built-in policies, by name. */
export const policies: Readonly<Record<string, Policy>> = freeze(
  Object.fromEntries(FILES.map((policy) => [policy.name, policy as Policy])),
);

export function builtInPolicy(name: string): Policy {
  const key = ALIASES.get(name) ?? name;
  if (Object.hasOwn(policies, key)) return policies[key] as Policy;
  const hint = nearest(name, [...Object.keys(policies), ...ALIASES.keys()]);
  throw new HedgerowError('invalid_policy', `There is no policy "${name}". ${hint}`);
}

/** Every guard in the process shares these objects. */
function freeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}
