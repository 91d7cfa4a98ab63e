import * as z from 'zod/mini';
import { HedgerowError } from '../core/errors.js';
import type { Report } from '../core/types.js';
import { callable, strict, validate } from '../core/validate.js';
import { SYSTEM_ROLES } from '../guard/conversation.js';
import { engineOf } from '../guard/create-guard.js';
import { Engine } from '../guard/engine.js';
import type { Guard, GuardOptions, SystemRole } from '../guard/types.js';
import type { Vault } from '../redact/vault.js';
import { FORMATS } from '../wire/request.js';
import type { Select } from '../wire/select.js';

export interface HttpOptions<Req, Reply> {
  guard?: Guard | GuardOptions | ((request: Req) => Guard | Promise<Guard>);
  /** Pins the request's wire format: 'openai-chat' or 'generic'. Detected by default. */
  format?: string;
  skip?: (request: Req) => boolean | Promise<boolean>;
  /**
   * Where the texts are, in a body of the app's own shape: dotted paths with `*` for every item ('turns.*.text').
   * A request whose `prompt` path matches nothing is refused. `reply` names the fields of a JSON reply.
   */
  select?: Select;
  /** The one that the handler adds itself. Personal data in it may appear in the reply. */
  systemPrompt?: string | ((request: Req) => string);
  /** Default 'scan' in a server, and 'trust' in createGuardedFetch. */
  systemRole?: SystemRole;
  /** Images, audio and files cannot be scanned. Default 'allow', which reports them. */
  attachments?: 'allow' | 'block';
  /** A streamed reply is held until it ends, and scanned whole. */
  stream?: 'buffer';
  /** Redact with placeholders and put the user's own values back in the reply. Default true: a vault per request. */
  restore?: boolean | ((request: Req) => Vault | Promise<Vault>);
  metadata?: (request: Req) => Record<string, unknown>;
  onReport?: (report: Report, request: Req) => void;
  /** Replaces the default refusal. */
  onBlock?: (report: Report, request: Req) => Reply | Promise<Reply>;
}

/** An adapter's options, checked once when it is made. */
export interface Settings<Req, Reply> extends HttpOptions<Req, Reply> {
  /** A server reads what a browser sent, and trusts none of it. A client sends what the app wrote. */
  side: 'server' | 'client';
  systemRole: SystemRole;
  engineFor(request: Req): Engine | Promise<Engine>;
}

const { optional } = z;
const path = z.string().check(z.minLength(1));
const paths = optional(z.union([path, z.array(path).check(z.minLength(1))]));

const COMMON = {
  guard: optional(z.unknown()),
  format: optional(z.enum(FORMATS)),
  skip: optional(callable),
  select: optional(strict({ prompt: paths, history: paths, context: paths, reply: paths })),
  systemPrompt: optional(z.union([z.string(), callable])),
  systemRole: optional(z.enum(SYSTEM_ROLES)),
  stream: optional(z.literal('buffer')),
  attachments: optional(z.enum(['allow', 'block'])),
  restore: optional(z.union([z.boolean(), callable])),
  metadata: optional(callable),
  onReport: optional(callable),
  onBlock: optional(callable),
};

/** `own` describes the options that only one adapter has. */
export function checkSettings<Req, Reply>(
  options: HttpOptions<Req, Reply>,
  side: Settings<Req, Reply>['side'],
  own: z.core.$ZodLooseShape = {},
): Settings<Req, Reply> {
  if (engineOf(options)) throw new HedgerowError('invalid_option', 'Pass a guard as { guard }.');
  const misplaced = ['policy', 'mode', 'failMode', 'redaction', 'limits', 'onAudit'].find(
    (key) => key in Object(options),
  );
  if (misplaced)
    throw new HedgerowError(
      'invalid_option',
      `"${misplaced}" is an option of the guard. Pass it as { guard: { ${misplaced} } }.`,
    );
  validate(strict({ ...COMMON, ...own }, ['budgetKey']), options, 'options', 'invalid_option');
  if (
    options.format === 'openai-chat' &&
    (options.select?.prompt ?? options.select?.history ?? options.select?.context)
  ) {
    throw new HedgerowError(
      'invalid_option',
      `select describes a body of the app's own shape, so it cannot go with format "openai-chat".`,
    );
  }

  const { guard = {}, systemRole = side === 'server' ? 'scan' : 'trust' } = options;
  if (typeof guard !== 'function') {
    const engine = engineOf(guard) ?? new Engine(guard as GuardOptions);
    return { ...options, side, systemRole, engineFor: () => engine };
  }
  const engineFor = async (request: Req): Promise<Engine> => {
    const engine = engineOf(await guard(request));
    if (!engine)
      throw new HedgerowError(
        'invalid_option',
        'The function given as options.guard must return a guard from createGuard().',
      );
    return engine;
  };
  return { ...options, side, systemRole, engineFor };
}
