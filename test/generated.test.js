import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../scripts/generated-files.js';

test.each(Object.entries(generatedFiles()))('%s is up to date (npm run generate)', (path, content) => {
  expect(readFileSync(path, 'utf8')).toBe(content);
});
