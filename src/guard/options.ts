import * as z from 'zod/mini';
import { HedgerowError } from '../core/errors.js';
import type { Layer } from '../core/types.js';
import { callable, strict, validate } from '../core/validate.js';
import type { GuardOptions } from './types.js';

const { optional } = z;
const AVAILABLE_LAYERS: readonly Layer[] = ['rules'];

const layer = z.enum(['rules', 'nlp', 'semantic', 'llm']);
const limit = optional(z.union([z.int().check(z.gte(1)), z.literal(Number.POSITIVE_INFINITY)]));
const strategies = [
  z.enum(['replace', 'mask', 'drop']),
  strict({ replace: z.string() }),
  strict({ mask: z.string().check(z.minLength(1)) }),
  strict({ hash: strict({ key: z.string().check(z.minLength(1)) }) }),
] as const;
const strategy = z.union(strategies);

const optionsSchema = strict({
  policy: optional(z.unknown()),
  checks: optional(z.union([layer, z.array(layer).check(z.minLength(1))])),
  redaction: optional(
    z.union([...strategies, strict({ default: optional(strategy), byRule: z.record(z.string(), strategy) })]),
  ),
  mode: optional(z.enum(['enforce', 'monitor'])),
  failMode: optional(z.enum(['closed', 'open'])),
  limits: optional(
    strict({
      maxChars: limit,
      maxTokens: limit,
      maxBodyBytes: limit,
      maxDepth: optional(z.int().check(z.gte(1), z.lte(512))),
    }),
  ),
  regexEngine: optional(callable),
  onAudit: optional(callable),
});

/** Throws on a bad option, and returns the layers to run. The policy is checked as it is resolved. */
export function checkOptions(options: GuardOptions): readonly Layer[] {
  validate(optionsSchema, options, 'options', 'invalid_option');
  const layers = [options.checks ?? AVAILABLE_LAYERS].flat();
  const missing = layers.find((each) => !AVAILABLE_LAYERS.includes(each));
  if (missing) {
    throw new HedgerowError(
      'invalid_option',
      `options.checks names "${missing}", but this guard has only: ${AVAILABLE_LAYERS.join(', ')}.`,
    );
  }
  return layers;
}
