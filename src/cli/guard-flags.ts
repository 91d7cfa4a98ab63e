import type { Command } from 'commander';
import type { Layer } from '../core/types.js';
import type { GuardOptions } from '../guard/types.js';
import { readPolicyFile } from '../node/policy-file.js';

export interface GuardFlags {
  policy?: string;
  checks?: string;
  encoding?: string;
  json?: boolean;
}

export function withGuardFlags(command: Command): Command {
  return command
    .option('--policy <name or file>', 'a built-in policy, or a JSON file')
    .option('--checks <layers>', 'the layers to run, separated by commas')
    .option('--encoding <name>', 'the encoding of a file that is not UTF-8 and has no byte-order mark')
    .option('--json', 'print JSON');
}

export async function guardOptionsFrom({ policy, checks }: GuardFlags): Promise<GuardOptions> {
  return {
    policy: policy !== undefined && /[./\\]/.test(policy) ? await readPolicyFile(policy) : policy,
    checks: checks?.split(',').map((layer) => layer.trim() as Layer),
  };
}
