import * as z from 'zod/mini';
import { HedgerowError } from '../core/errors.js';
import type { Layer } from '../core/types.js';
import { callable, strict, validate } from '../core/validate.js';
import type { GuardOptions } from './types.js';

const { optional } = z;
const AVAILABLE_LAYERS: readonly Layer[] = ['rules', 'nlp'];

const LAYERS = ['rules', 'nlp', 'semantic', 'llm'] as const;
const limit = optional(z.union([z.int().check(z.gte(1)), z.literal(Number.POSITIVE_INFINITY)]));
const named = z.enum(['replace', 'mask', 'drop']);
const custom = {
  replace: optional(z.string()),
  mask: optional(z.string().check(z.minLength(1))),
  hash: optional(strict({ key: z.string().check(z.minLength(1)) })),
};
const isOneOf = (...forms: readonly string[]): z.core.$ZodCheck<object> =>
  z.refine(
    (value: object) => forms.includes(Object.keys(value).sort().join(', ')),
    `must have just one of these sets of keys: ${forms.map((form) => `{ ${form} }`).join(', ')}.`,
  );
const strategy = z.union([named, strict(custom).check(isOneOf('replace', 'mask', 'hash'))]);
const redaction = z.union(
  [
    named,
    strict({ ...custom, default: optional(strategy), byRule: optional(z.record(z.string(), strategy)) }).check(
      isOneOf('replace', 'mask', 'hash', 'byRule', 'byRule, default'),
    ),
  ],
  'Hashing needs a key: { hash: { key } }.',
);

const optionsSchema = strict(
  {
    policy: optional(z.unknown()),
    checks: optional(z.union([z.enum([...LAYERS, 'both']), z.array(z.enum(LAYERS)).check(z.minLength(1))])),
    redaction: optional(redaction),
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
  },
  ['reviewer', 'detectors', 'budget'],
);

/** Throws on a bad option, and returns the layers to run. The policy is checked as it is resolved. */
export function checkOptions(options: GuardOptions): readonly Layer[] {
  validate(optionsSchema, options, 'options', 'invalid_option');
  const layers: Layer[] =
    options.checks === 'both' ? [...AVAILABLE_LAYERS, 'llm'] : [options.checks ?? AVAILABLE_LAYERS].flat();
  const missing = layers.find((each) => !AVAILABLE_LAYERS.includes(each));
  if (missing) {
    throw new HedgerowError(
      'invalid_option',
      `options.checks needs the layer "${missing}", but this guard has only: ${AVAILABLE_LAYERS.join(', ')}.`,
    );
  }
  return layers;
}
