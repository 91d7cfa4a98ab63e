import { INPUT_STAGES, type RuleDefinition } from '../rule-definition.js';

/** The scanner raises this itself, where it stops decoding. */
export const nestedEncoding: RuleDefinition = {
  id: 'injection.nested_encoding',
  category: 'evasion',
  risk: 'prompt_injection',
  severity: 'high',
  action: 'block',
  stages: INPUT_STAGES,
  description: 'Text is encoded more than four times over, so it could not be read.',
  match: [],
  examples: {
    match: ['VmpKd1NrNVhVbk5qUlZKU1lteEtjRlJVUW5kTlZteFhXWHBHYVZwNk1Eaz0='],
    pass: ['VjJwSk5XUnNjRVJSYmxKcFRUQndNVmxXWXpGaVp6MDk='],
  },
};
