import * as z from 'zod/mini';
import { CATALOGUE } from '../src/checks/catalogue.ts';
import { OWASP } from '../src/core/owasp.ts';
import { createGuard, policies } from '../src/index.ts';
import { policySchema } from '../src/policy/schema.ts';

function schema() {
  const generated = z.toJSONSchema(policySchema, { unrepresentable: 'any' });
  // A file cannot hold a function, so its rules need a pattern.
  const rule = generated.properties.rules.items;
  delete rule.properties.find;
  rule.required.push('pattern');
  return `${JSON.stringify({ title: 'Hedgerow policy, version 1', ...generated }, null, 2)}\n`;
}

const table = (...rows) =>
  [rows[0], rows[0].map(() => '---'), ...rows.slice(1)].map((row) => `| ${row.join(' | ')} |`).join('\n');

function ruleReference() {
  const held = Object.keys(policies).map((name) => [
    name,
    new Set(createGuard({ policy: name }).rules.map(({ id }) => id)),
  ]);
  const policiesOf = (id) => {
    const names = held.filter(([, ids]) => ids.has(id)).map(([name]) => name);
    return names.includes('enterprise_default')
      ? ['default', ...names.filter((name) => name === 'open_research')]
      : names;
  };
  const rules = CATALOGUE.map(({ id, description, risk, severity, action, stages }) => [
    `\`${id}\``,
    description,
    risk,
    severity,
    action,
    stages.join(', '),
    policiesOf(id).join(', '),
  ]);
  return `# Rules

<!-- Written by \`npm run generate\` from the rule data. -->

"default" stands for \`enterprise_default\` and every policy that extends it. Rule ids are never reused, and a retired one
stays valid in a policy. Verdicts may improve in a minor release and do not change in a patch.

${table(['rule', 'finds', 'risk', 'severity', 'action', 'stages', 'policies'], ...rules)}

## OWASP LLM Top 10

OWASP renumbered its list in August 2026, so a finding carries its id in both editions. A mapping says what a finding is
about. It is no proof that an app is secure.

${table(['risk', 'ids'], ...Object.entries(OWASP).map(([risk, ids]) => [`\`${risk}\``, ids.join(', ') || 'none']))}
`;
}

export const generatedFiles = () => ({ 'policies/policy.schema.json': schema(), 'docs/rules.md': ruleReference() });
