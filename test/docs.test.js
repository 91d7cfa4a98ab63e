import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGuard } from '../src/index.ts';

const firstBlock = (path, language) =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(readFileSync(path, 'utf8'))[1];

test.each(['README.md', 'docs/scanning.md'])(
  'the snippet in %s runs on the built package, and prints what it says',
  (path) => {
    const input = firstBlock(path, 'js');
    const { status, stdout } = spawnSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
    const promised = Array.from(input.matchAll(/console\.log\([\w., ]+\); \/\/ (.*)/g), ([, line]) => line);
    expect([status, promised.length > 0]).toEqual([0, true]);
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  },
);

test('the policy in docs/policies.md works', () => {
  const guard = createGuard({ policy: JSON.parse(firstBlock('docs/policies.md', 'json')) });
  expect(guard.scanSync('EMP-123456 wrote to help@example.com').text).toBe('[STAFF_ID] wrote to help@example.com');
});
