import type { Risk } from './types.js';

const ids = (in2025: string, in2026: string): readonly string[] =>
  Object.freeze([`LLM${in2025}:2025`, `LLM${in2026}:2026`]);

/** OWASP renumbered its LLM Top 10 in August 2026, so each risk has an id in both editions. */
export const OWASP: Readonly<Record<Risk, readonly string[]>> = {
  prompt_injection: ids('01', '01'),
  sensitive_information: ids('02', '02'),
  supply_chain: ids('03', '04'),
  poisoning: ids('04', '05'),
  output_handling: ids('05', '10'),
  excessive_agency: ids('06', '03'),
  prompt_leakage: ids('07', '08'),
  retrieval: ids('08', '09'),
  misinformation: ids('09', '07'),
  unbounded_consumption: ids('10', '06'),
  policy_violation: Object.freeze([]),
};
