import { createGuard } from './create-guard.js';
import type { Guard } from './types.js';

let shared: Guard | undefined;

function defaultGuard(): Guard {
  shared ??= createGuard();
  return shared;
}

/** Scans a user's message with the default guard. */
export const scanPrompt: Guard['scanPrompt'] = (text, options) => defaultGuard().scanPrompt(text, options);
/** Scans a retrieved document or tool result with the default guard. */
export const scanContext: Guard['scanContext'] = (text, options) => defaultGuard().scanContext(text, options);
/** Scans a model's answer with the default guard. */
export const scanOutput: Guard['scanOutput'] = (text, options) => defaultGuard().scanOutput(text, options);
