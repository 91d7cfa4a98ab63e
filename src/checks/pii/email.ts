import type { Span } from '../../core/types.js';
import type { RuleDefinition } from '../rule-definition.js';
import { PERSONAL_DATA } from './personal-data.js';

/** Letters of scripts with spaces. Chinese and Japanese run straight up to an address, and are no part of it. */
const LETTER = '\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{M}';
const LOCAL_PART = new RegExp(`(?<=([${LETTER}\\d_](?:[${LETTER}\\d_.%+-]|(?<=[a-z])'(?=[a-z]{2})){0,127}))@`, 'iuy');
const DOMAIN = new RegExp(
  `@(?:[${LETTER}\\d][${LETTER}\\d-]{0,62}\\.){1,8}(xn--[a-z\\d-]{2,59}|[${LETTER}]{2,24})`,
  'iuy',
);
const FILE_TYPE = /^(?:png|jpe?g|gif|svg|webp|avif|js|mjs|css|json|ts|tgz|service|socket)$/i;

function findEmail(window: string, at: number): Span | undefined {
  DOMAIN.lastIndex = at;
  const domain = DOMAIN.exec(window);
  if (!domain || FILE_TYPE.test(domain[1] as string)) return undefined;
  LOCAL_PART.lastIndex = at;
  let local = LOCAL_PART.exec(window)?.[1];
  if (!local) return undefined;
  // Leave an ellipsis, a dash or the `n` of an escaped line break, to the text before the address.
  local = local.replace(/^.*(?:\.\.|(?<!xn)--)/, '');
  if (window[at - local.length - 1] === '\\' && /^[nrt]./.test(local)) local = local.slice(1);
  const start = at - local.length;
  const isLogin =
    local === 'git' ||
    /:\/\/[^\s/,;"']*$|\b(?:ssh|scp|sftp)(?: -\w(?: \S+)?)* $/.test(window.slice(Math.max(start - 64, 0), start));
  // A sentence that starts without a space after the last one is no part of the domain.
  const runOn = /^@[a-z\d.-]+\.[a-z]{2,3}(\.[A-Z][a-z]{2,})$/.exec(domain[0])?.[1]?.length ?? 0;
  return isLogin || !local ? undefined : { start, end: DOMAIN.lastIndex - runOn };
}

export const email: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'pii.email',
  category: 'email',
  severity: 'medium',
  description: 'An email address.',
  match: [{ triggers: ['@'], reach: 288, find: findEmail }],
  examples: {
    match: [
      'Write to [[ada.okafor+news@mail.example.co.uk]].',
      "Ask '[[sean.o'neill@example.ie]]' first",
      '<a href="mailto:[[jo@kx.example]]">',
      '请发到[[li.wei@example.cn]]谢谢',
      'Grüße an [[jürgen@xn--mller-kva.example]]!',
      'Regards,\\n[[tom@example.org]]',
      'Mail me--[[bo@example.com]].Thanks',
      'Wait...[[kim@example.net]]',
    ],
    pass: [
      'npm i @scope/tool@2.1.0',
      'Use logo@2x.png on dense screens.',
      'git clone git@github.com:acme/site.git',
      'ssh deploy@build.example.com',
      'Meet @ 5.30, and tag @maria.',
    ],
  },
};
