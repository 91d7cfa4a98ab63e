#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { HedgerowError } from '../core/errors.js';
import { printable } from '../core/printable.js';
import { addEvalCommand } from './eval-command.js';
import { addScanCommand } from './scan-command.js';

/** Exit code 1 is kept for a verdict, so that a script can tell a block from a mistake. */
const EXIT_ERROR = 2;

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const program = new Command('hedgerow')
  .description('Guardrails for LLM apps.')
  .version(manifest.version)
  .exitOverride();
addScanCommand(program);
addEvalCommand(program);

program.parseAsync().catch((error: unknown) => {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_ERROR;
  if (error instanceof HedgerowError) console.error(`hedgerow: ${printable(error.message)}`);
  else if (!(error instanceof CommanderError)) console.error(error);
});
