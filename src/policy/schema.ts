import * as z from 'zod/mini';
import { SENSITIVITIES } from '../classifier/model.js';
import { ACTIONS, RISKS, SEVERITIES, STAGES } from '../core/types.js';
import { callable, strict } from '../core/validate.js';

const { optional } = z;
const text = z.string().check(z.regex(/\S/, 'must not be blank.'));
const identifier = z
  .string()
  .check(z.regex(/^[\w-]+(?:\.[\w-]+)*$/, 'may hold only letters, digits, _ and -, with dots between.'));
const action = z.enum(ACTIONS);
const severity = z.enum(SEVERITIES);
const stages = z.array(z.enum(STAGES)).check(z.minLength(1));
const threshold = z.number().check(z.gt(0), z.lte(1));
const sensitivity = z.enum(SENSITIVITIES);
const onBlock = z.enum(['block', 'refuse', 'escalate']);

const rule = strict({
  id: identifier,
  risk: z.enum(RISKS),
  severity,
  description: text,
  category: optional(identifier),
  action: optional(action),
  stages: optional(stages),
  pattern: optional(z.string()),
  maxLength: optional(z.int().check(z.gte(1), z.lte(65_536))),
  find: optional(callable),
});

const override = z.union(
  [
    z.enum(['on', 'off', 'monitor']),
    strict({
      action: optional(action),
      severity: optional(severity),
      monitor: optional(z.boolean()),
      stages: optional(stages),
    }),
  ],
  'An action goes in an object, as in { "action": "block" }, and "off" turns a rule off.',
);

/** policies/policy.schema.json is generated from this by `npm run generate`. */
export const policySchema: z.ZodMiniType = strict(
  {
    $schema: optional(z.string()),
    version: optional(z.literal(1)),
    name: optional(text),
    description: optional(z.string()),
    extends: optional(z.union([z.string(), z.lazy(() => policySchema)])),
    rules: optional(z.array(rule)),
    overrides: optional(z.record(z.string(), override)),
    allow: optional(
      z.array(z.union([text, strict({ text, rules: optional(z.array(text)), stages: optional(stages) })])),
    ),
    thresholds: optional(strict({ redactAt: optional(threshold), blockAt: optional(threshold) })),
    sensitivity: optional(
      z.union([sensitivity, strict(Object.fromEntries(STAGES.map((stage) => [stage, optional(sensitivity)])))]),
    ),
    controls: optional(
      strict({
        blockedPrompt: optional(onBlock),
        blockedContext: optional(z.enum(['drop', 'block', 'refuse', 'escalate'])),
        blockedOutput: optional(onBlock),
        refusalMessage: optional(z.string()),
      }),
    ),
  },
  ['topics', 'languages', 'urls', 'tools', 'trustedSources'],
);
