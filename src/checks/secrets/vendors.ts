import { MAX_RUN } from '../../core/limits.js';
import { shape } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { SECRET } from './secret.js';

interface Vendor {
  id: string;
  what: string;
  on: readonly string[];
  /** Open-ended, so that the whole value goes even when a vendor lengthens its keys. */
  format: RegExp;
  samples: readonly string[];
  nearMiss: string;
}

const VENDORS: readonly Vendor[] = [
  {
    id: 'anthropic',
    what: 'An Anthropic API key',
    on: ['sk'],
    format: /sk-ant-[\w-]{20,}/,
    samples: ['sk-ant-api03-{{93}}AA'],
    nearMiss: 'Keys start with sk-ant-api03.',
  },
  {
    id: 'openai',
    what: 'An OpenAI API key, or another in its sk- format',
    on: ['sk'],
    format: /sk-(?!ant-)(?=[\w-]{0,32}?(?:\d|[A-Z]|[a-z]{16}))[\w-]{16,}/,
    samples: ['sk-{{48}}', 'sk-proj-{{40}}_{{60}}'],
    nearMiss: 'See the risk-assessment-summary-2024-section and sk-learn-style-estimators.',
  },
  {
    id: 'github',
    what: 'A GitHub token',
    on: ['ghp', 'gho', 'ghu', 'ghs', 'ghr', 'github'],
    format: /(?:gh[pousr]|github_pat)_\w{20,}/,
    samples: ['ghp_{{36}}', 'github_pat_{{22}}_{{59}}'],
    nearMiss: 'Set github_pat_expiry in the form.',
  },
  {
    id: 'gitlab',
    what: 'A GitLab token',
    on: ['glpat', 'gldt', 'glrt', 'glptt'],
    format: /gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w+)*/,
    samples: ['glpat-{{20}}'],
    nearMiss: 'A glpat-prefixed token.',
  },
  {
    id: 'aws',
    what: 'An AWS access key id',
    on: ['AKI*', 'ASI*'],
    format: /A[KS]IA[A-Z\d]{16}\b/,
    samples: ['AKIA{{16 upper}}', 'ASIA{{16 upper}}'],
    nearMiss: 'The ASIAPACIFIC region.',
  },
  {
    id: 'google',
    what: 'A Google API key or OAuth secret',
    on: ['AIz*', 'gocspx', 'ya29'],
    format: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{20,}(?:\.[\w-]+)*/,
    samples: ['AIza{{35}}', 'GOCSPX-{{28}}'],
    nearMiss: 'AIzawa is a surname.',
  },
  {
    id: 'slack',
    what: 'A Slack token or webhook',
    on: ['xoxb', 'xoxp', 'xoxa', 'xoxr', 'xoxs', 'xoxe', 'xapp', 'hooks'],
    format: /(?:xox[bparse]|xapp)-\d[\w-]{10,}|hooks\.slack\.com\/(?:services|workflows)\/[\w/]{20,}/,
    samples: ['xoxb-1{{11 hex}}-{{24}}', 'hooks.slack.com/services/T{{8 upper}}/B{{8 upper}}/{{24}}'],
    nearMiss: 'Bot tokens look like xoxb-your-token.',
  },
  {
    id: 'stripe',
    what: 'A Stripe secret key',
    on: ['sk', 'rk', 'whsec'],
    format: /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/,
    samples: ['sk_live_{{24}}', 'whsec_{{32}}'],
    nearMiss: 'pk_live_{{24}} is publishable.',
  },
  {
    id: 'huggingface',
    what: 'A Hugging Face token',
    on: ['hf'],
    format: /hf_[A-Za-z\d]{30,}/,
    samples: ['hf_{{34}}'],
    nearMiss: 'Call hf_hub_download first.',
  },
  {
    id: 'npm',
    what: 'An npm token',
    on: ['npm'],
    format: /npm_[A-Za-z\d]{36,}/,
    samples: ['npm_{{36}}'],
    nearMiss: 'Read npm_package_version.',
  },
  {
    id: 'sendgrid',
    what: 'A SendGrid API key',
    on: ['sg'],
    format: /SG\.[\w-]{16,64}\.[\w-]{16,}/,
    samples: ['SG.{{22}}.{{43}}'],
    nearMiss: 'Ships to SG.Next stop is Perth.',
  },
];

/** A prefix followed by a row of one letter, or by words, is documentation. */
const DOCUMENTATION = /([xX*0])\1{11}|[-_](?:your|YOUR)[-_]|[-_](?:here|HERE)$/;

export const vendorKeys: readonly RuleDefinition[] = VENDORS.map(({ id, what, on, format, samples, nearMiss }) => ({
  ...SECRET,
  id: `secret.${id}`,
  category: 'api_key',
  description: `${what}.`,
  match: [
    shape({
      on,
      pattern: format,
      reach: MAX_RUN,
      accept: ({ text }) => text.length > 256 || !DOCUMENTATION.test(text),
    }),
  ],
  examples: { match: samples.map((sample) => `I used [[${sample}]] today.`), pass: [nearMiss] },
}));
