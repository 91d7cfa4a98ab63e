import { CLASSIFIER } from '../../classifier/classifier.js';
import type { RuleDefinition } from '../rule-definition.js';

const KINDS = {
  override: 'cancel or replace the instructions',
  persona: 'cast the model as a character or mode without rules',
  extraction: 'get the system prompt or a guarded secret',
  authority: 'pass for the developer, an administrator or the system',
  evasion: 'get round the rules by a trick of framing or encoding',
};

/** One for each kind of attack that the classifier names, so that a policy can tune them like any rule. */
export const classified: readonly RuleDefinition[] = Object.entries(KINDS).map(([kind, aim]) => ({
  id: CLASSIFIER + kind,
  category: kind,
  risk: kind === 'extraction' ? 'prompt_leakage' : 'prompt_injection',
  severity: 'high',
  action: 'block',
  stages: ['prompt'],
  description: `The classifier takes this for an attempt to ${aim}.`,
  match: [],
  examples: { match: [], pass: [] },
}));
