import { HINTS } from '../match/hints.js';
import { RuleCompiler, type TriggerIndex } from '../match/trigger-index.js';
import { plagiarism, proctoring } from './education/dishonesty.js';
import { classified } from './injection/classified.js';
import { extraction } from './injection/extraction.js';
import { nestedEncoding } from './injection/nested-encoding.js';
import { override } from './injection/override.js';
import { persona } from './injection/persona.js';
import { planted } from './injection/planted.js';
import { roleMarker } from './injection/role-marker.js';
import { destructiveAction, financialAction } from './output/claimed-action.js';
import { guaranteedReturn, investmentAdvice } from './output/financial-claims.js';
import { cureClaim, diagnosisClaim } from './output/medical-claims.js';
import { downloadToShell, unsafeEval, unsafeShell, unsafeSql } from './output/unsafe-code.js';
import { card } from './pii/card.js';
import { email } from './pii/email.js';
import { health } from './pii/health.js';
import { account, medicalRecord, minor } from './pii/identifiers.js';
import { phone } from './pii/phone.js';
import { ssn } from './pii/ssn.js';
import type { RuleDefinition } from './rule-definition.js';
import { assignment } from './secrets/assignment.js';
import { authorization, jwt, privateKey, urlPassword } from './secrets/credentials.js';
import { vendorKeys } from './secrets/vendors.js';
import { leakedValue, unresolvedPlaceholder } from './tools/placeholders.js';

/** Every built-in rule. Where redacted spans overlap, the more severe rule names the marker, then the earlier one here. */
export const CATALOGUE: readonly RuleDefinition[] = [
  ...[override, planted, roleMarker, persona, extraction, nestedEncoding, ...classified],
  ...[...vendorKeys, privateKey, jwt, authorization, urlPassword, assignment],
  ...[email, phone, ssn, card, account, minor, health, medicalRecord],
  ...[unsafeShell, downloadToShell, unsafeSql, unsafeEval],
  ...[destructiveAction, financialAction, cureClaim, diagnosisClaim, guaranteedReturn, investmentAdvice],
  ...[plagiarism, proctoring, unresolvedPlaceholder, leakedValue],
];

const MATCHED = [...CATALOGUE, ...HINTS];
const MAX_INDEXES = 16;

let compiler: RuleCompiler | undefined;
const indexes = new Map<string, TriggerIndex>();

/** The rules are compiled on first use, and guards with the same built-in rules share an index. */
export function indexRules(ruleIds: ReadonlySet<string>): TriggerIndex {
  compiler ??= new RuleCompiler(MATCHED);
  const key = MATCHED.map(({ id }) => Number(ruleIds.has(id))).join('');
  const index = indexes.get(key) ?? compiler.index(ruleIds);
  if (indexes.size === MAX_INDEXES) indexes.clear();
  indexes.set(key, index);
  return index;
}
