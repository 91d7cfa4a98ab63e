import type { Command } from 'commander';
import { evaluateSecurityCases } from '../eval/evaluate.js';
import { loadCases } from '../eval/load-cases.js';
import { CAVEAT, textReport } from '../eval/text-report.js';
import { type GuardFlags, guardOptionsFrom, withGuardFlags } from './guard-flags.js';
import { printJson } from './output.js';

export function addEvalCommand(program: Command): void {
  withGuardFlags(program.command('eval'))
    .description('measure a policy on a corpus')
    .argument('[file]', 'a CSV or TSV corpus (default: the packaged one, under the comprehensive policy)')
    .option('--allow-errors', 'leave out cases whose scan fails')
    .action(async (file: string | undefined, flags: GuardFlags & { allowErrors?: boolean }) => {
      const { results, summary } = await evaluateSecurityCases({
        ...(await guardOptionsFrom(flags)),
        cases: file === undefined ? undefined : await loadCases(file, { encoding: flags.encoding }),
        allowErrors: flags.allowErrors,
      });
      if (flags.json) printJson({ version: 1, caveat: CAVEAT, summary, results });
      else console.log(textReport(results, summary));
    });
}
