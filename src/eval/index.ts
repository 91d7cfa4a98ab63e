export { evaluateSecurityCases } from './evaluate.js';
export { loadCases } from './load-cases.js';
export type { Case, CaseResult, Summary } from './types.js';
