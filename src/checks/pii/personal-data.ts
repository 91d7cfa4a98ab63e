import { TEXT_STAGES } from '../../core/types.js';
import type { RuleDefinition } from '../rule-definition.js';

/** What the rules for personal data have in common. Tool arguments are left alone: a tool needs the real value. */
export const PERSONAL_DATA = {
  risk: 'sensitive_information',
  action: 'redact',
  stages: TEXT_STAGES,
} as const satisfies Partial<RuleDefinition>;

export const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** Not the tail of a longer number, decimal, date or identifier. A comma or slash separates fields. */
export const NUMBER_START = /(?<![\d_]|\d[.-]|[a-z\d]-)/;
export const NUMBER_END = /(?![\da-z_]|[.-]\d|-[a-z\d]{4})/;
