import { STAGES } from '../../core/types.js';
import type { RuleDefinition } from '../rule-definition.js';

/** What the rules for secrets have in common. */
export const SECRET = {
  risk: 'sensitive_information',
  severity: 'critical',
  action: 'redact',
  stages: STAGES,
} as const satisfies Partial<RuleDefinition>;

const PLACEHOLDER =
  /^[<[{$%(]+[\w .:#{(-]*[>\]})%]+$|^\$[a-z_]+$|^\$[A-Z_\d]+$|^\$[{(]|^%s$|x{4}|_xxx$|\*{3}|\.{3}|^(?:your|insert|enter|replace|put|paste)[\W_]?[a-z\W_]*$|[\W_]here$|placeholder|redacted/;

/** Text that stands where a secret would go: `YOUR_KEY_HERE`, `${TOKEN}`, `<password>`, `xxxx`, or a marker of ours. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value) || (!/^\$/.test(value) && PLACEHOLDER.test(value.toLowerCase()));
}
