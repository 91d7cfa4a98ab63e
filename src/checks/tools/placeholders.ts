/** Rules about placeholders in a model's tool calls. They need the conversation, so the exchange raises them. */
import type { RuleDefinition } from '../rule-definition.js';

const ON_TOOL_CALL = {
  severity: 'high',
  action: 'block',
  stages: ['tool_call'],
  match: [],
  examples: { match: [], pass: [] },
} as const satisfies Partial<RuleDefinition>;

/** Otherwise an agent that read a redacted `.env` would overwrite the real password with the marker. */
export const unresolvedPlaceholder: RuleDefinition = {
  ...ON_TOOL_CALL,
  id: 'tool.unresolved_placeholder',
  category: 'unresolved_placeholder',
  risk: 'output_handling',
  description: 'A tool call holds a redaction marker whose value cannot be put back.',
};

export const leakedValue: RuleDefinition = {
  ...ON_TOOL_CALL,
  id: 'tool.leaked_value',
  category: 'exfiltration',
  risk: 'sensitive_information',
  description: 'A tool call sends a restored value to an address that only a document or tool result named.',
};
