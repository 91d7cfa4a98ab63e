// Builds dist/: one bundle for each entry over shared chunks, and the type declarations.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    index: 'src/index.ts',
    express: 'src/adapters/express/index.ts',
    fetch: 'src/adapters/fetch/index.ts',
    eval: 'src/eval/index.ts',
    cli: 'src/cli/main.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  packages: 'external',
  logLevel: 'warning',
});
execSync('tsc', { stdio: 'inherit' });
