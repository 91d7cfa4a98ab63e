import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** 'replace' writes [EMAIL]. A scan that is given a vault writes reversible [EMAIL_1] instead. */
export type Redaction =
  'replace' | 'mask' | 'drop' | { replace: string } | { mask: string } | { hash: { key: string } };

/** `email` gives EMAIL, and `acme.employee-id` gives EMPLOYEE_ID. */
export function labelOf(category: string): string {
  return category
    .slice(category.lastIndexOf('.') + 1)
    .slice(0, 128)
    .toUpperCase()
    .replaceAll('-', '_');
}

/** What stands in for `value`. */
export function replacement(strategy: Redaction, value: string, label: string): string {
  if (strategy === 'replace') return `[${label}]`;
  if (strategy === 'drop') return '';
  if (strategy === 'mask') return '*'.repeat([...value].length);
  if ('mask' in strategy) return strategy.mask.repeat([...value].length);
  if ('replace' in strategy) return strategy.replace;
  const digest = hmac(sha256, utf8ToBytes(strategy.hash.key), utf8ToBytes(value));
  return `[${label}#${bytesToHex(digest).slice(0, 16)}]`;
}
