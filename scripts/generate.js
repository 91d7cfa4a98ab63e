// Writes the files that are derived from the source. A test fails when one of them is out of date.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

await build({
  entryPoints: ['scripts/generated-files.js'],
  outfile: 'node_modules/.cache/generated-files.mjs',
  bundle: true,
  format: 'esm',
  packages: 'external',
});
const { generatedFiles } = await import('../node_modules/.cache/generated-files.mjs');
for (const [path, content] of Object.entries(generatedFiles())) writeFileSync(path, content);
