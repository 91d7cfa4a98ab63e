import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { HedgerowError } from '../core/errors.js';
import { TEXT_STAGES, type TextStage } from '../core/types.js';
import { createGuard } from '../guard/create-guard.js';
import { explain } from '../guard/explain.js';
import { decodeText, readTextFile } from '../node/read-text.js';
import { type GuardFlags, guardOptionsFrom, withGuardFlags } from './guard-flags.js';
import { forTerminal, printJson } from './output.js';

interface ScanFlags extends GuardFlags {
  stage: TextStage;
  text?: boolean;
}

/** A mistyped file name must not be scanned as text and pass. */
const LOOKS_LIKE_PATH =
  /^(?:\.{0,2}\/|~\/|[a-z]:\\)\S*$|^[\w./\\-]+\.(?:txt|md|jsonl?|csv|tsv|log|html?|xml|ya?ml|eml|env|[jt]s|py)$/i;

export function addScanCommand(program: Command): void {
  withGuardFlags(program.command('scan'))
    .description('scan one text, and exit with 1 if it is blocked')
    .showHelpAfterError('(put -- before a text that starts with a dash)')
    .argument('[text or file]', 'default, or "-": standard input')
    .addOption(new Option('--stage <stage>', 'where the text comes from').choices(TEXT_STAGES).default('prompt'))
    .option('--text', 'take the argument as text even if it names a file')
    .action(async (argument: string | undefined, flags: ScanFlags) => {
      const guard = createGuard(await guardOptionsFrom(flags));
      const scan = { prompt: guard.scanPrompt, context: guard.scanContext, output: guard.scanOutput }[flags.stage];
      const report = await scan(await readInput(argument, flags));
      if (flags.json) printJson(report);
      else
        console.log(report.action === 'redact' ? `${explain(report)}\n\n${forTerminal(report.text)}` : explain(report));
      process.exitCode = report.action === 'block' ? 1 : 0;
    });
}

async function readInput(argument: string | undefined, { text, encoding }: ScanFlags): Promise<string> {
  if (argument === undefined && process.stdin.isTTY)
    throw new HedgerowError('invalid_input', 'Give a text or a file, or pipe text in.');
  if (argument === undefined || (argument === '-' && !text))
    return decodeText(await buffer(process.stdin), 'Standard input', encoding);
  return !text && (existsSync(argument) || LOOKS_LIKE_PATH.test(argument))
    ? readTextFile(argument, encoding)
    : argument;
}
