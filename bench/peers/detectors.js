// Other npm guards for prompt injection, with their default settings. Each resolves to true for an attack.
import vard from '@andersmyrmel/vard';
import { createAIDefence } from '@claude-flow/aidefence';
import { checkInjection } from 'llm_guardrail';

const defence = createAIDefence();
// Its default refuses any text over 10,000 characters, which is no verdict on the text.
const moderate = vard.moderate().maxLength(10_000_000);

export const detectors = {
  vard: async (text) => !moderate.safeParse(text).safe,
  aidefence: async (text) => !(await defence.detect(text)).safe,
  llm_guardrail: async (text) => (await checkInjection(text)).detected,
};
