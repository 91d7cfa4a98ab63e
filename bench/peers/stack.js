// What a team would otherwise stack up: one package each for injection, personal data and secrets.
import { createAIDefence } from '@claude-flow/aidefence';
import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';
import { LLMGuard } from 'llm-guard';

// The profiler keeps every mark, which makes each later call slower.
secretLintProfiler.mark = () => {};

const defence = createAIDefence();
const pii = new LLMGuard({
  pii: true,
  jailbreak: false,
  profanity: false,
  promptInjection: false,
  relevance: false,
  toxicity: false,
});
const config = { rules: [{ id: '@secretlint/secretlint-rule-preset-recommend', rule: creator }] };

/** Resolves to what each of the three found. */
export async function scanWithStack(content) {
  return {
    injection: !(await defence.detect(content)).safe,
    pii: !(await pii.validate(content)).isValid,
    secret:
      (await lintSource({ source: { content, filePath: 'prompt.txt', contentType: 'text' }, options: { config } }))
        .messages.length > 0,
  };
}
