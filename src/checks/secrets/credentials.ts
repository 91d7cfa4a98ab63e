/** Secrets that are known by their container and belong to no vendor. */
import { MAX_RUN } from '../../core/limits.js';
import { shape } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { isPlaceholder, SECRET } from './secret.js';

const armour = (edge: string): string => `-----${edge} RSA PRIVATE KEY-----`;

export const privateKey: RuleDefinition = {
  ...SECRET,
  id: 'secret.private_key',
  category: 'private_key',
  description: 'A private key block.',
  match: [
    shape({
      on: ['-'],
      // The body runs to the closing line or, in a key that was cut short, to its last full line.
      pattern:
        /-{4,5} ?BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}(?:(?:[^-]|-(?!---)){16,}-{4,5} ?END [A-Z\d ]{0,24}KEY(?: BLOCK)? ?-{4,5}|(?:(?:\s|\\[nr]){1,16}[A-Za-z\d+/=]{20,})+)/,
      reach: MAX_RUN,
      accept: ({ text }) => /[A-Za-z\d+/]{16}/.test(text),
    }),
  ],
  examples: {
    match: [
      `Is this valid?\n[[${armour('BEGIN')}\n{{64}}\n{{64}}\n{{8}}==\n${armour('END')}]]\nThanks.`,
      `"key": "[[${armour('BEGIN')}\\n{{64}}\\n${armour('END')}]]\\n"`,
      `[[${armour('BEGIN')}\n{{64}}\n{{64}}]]\nand so on`,
    ],
    pass: [`The file starts with ${armour('BEGIN')} and ends with ${armour('END')}.`],
  },
};

export const jwt: RuleDefinition = {
  ...SECRET,
  id: 'secret.jwt',
  category: 'token',
  description: 'A JSON Web Token.',
  match: [shape({ on: ['eyJ*'], pattern: /(?<!-)eyJ[\w-]{8,4096}\.eyJ[\w-]{4,}(?:\.[\w-]+)?/, reach: MAX_RUN })],
  examples: { match: ['Cookie [[eyJ{{33}}.eyJ{{60}}.{{43}}]] expired.'], pass: ['Every one starts with eyJhbGciOi.'] },
};

export const authorization: RuleDefinition = {
  ...SECRET,
  id: 'secret.authorization',
  category: 'token',
  description: 'The credential in an authorisation header.',
  match: [
    shape({
      on: ['bearer', 'basic', 'token'],
      pattern: /(?:bearer|(?<=authorization["']?[:=] ?["']?)(?:basic|token)) (?<value>[\w+/~-]{8,}(?:\.[\w+/~-]+)*=*)/i,
      reach: MAX_RUN,
      accept: ({ text, before }) =>
        !isPlaceholder(text) &&
        !/^[A-Z_]+$|^[a-z]+(?:[_-][a-z]+)+$/.test(text) &&
        (/\d/.test(text) || /authorization\W+\w+ $/i.test(before)),
    }),
  ],
  examples: {
    match: ['curl -H "Authorization: Bearer [[7{{31}}]]" localhost', 'Authorization: Basic [[{{24}}==]]'],
    pass: ['Authorization: Bearer YOUR_ACCESS_TOKEN', 'Use bearer authentication.', 'Basic arithmetic101 is required.'],
  },
};

export const urlPassword: RuleDefinition = {
  ...SECRET,
  id: 'secret.url_password',
  category: 'password',
  description: 'The password in a URL or connection string.',
  match: [
    shape({
      on: [':'],
      pattern: /:\/\/[^\s:/@"']{0,64}:(?<value>[^\s/"'<>]{1,256})@(?=[\w[])/,
      reach: 384,
      accept: ({ text, before }) =>
        !isPlaceholder(text) && !/^(?:pass(?:word)?|pwd|pw)$/i.test(text) && !before.endsWith(`//${text}:`),
    }),
  ],
  examples: {
    match: ['postgres://app:[[{{14}}]]@db.example.com/main', 'redis://:[[p@ss!word]]@cache:6379'],
    pass: ['amqp://guest:guest@localhost', 'mysql://user:password@host/db', 'https://example.com:8443/a@b'],
  },
};
