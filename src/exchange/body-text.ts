import { unreadable } from '../wire/body-error.js';
import { hasDuplicateKeys, parseJson } from '../wire/json-text.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The text of a body, or undefined if it is not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

export const mediaTypeOf = (contentType: string | null | undefined): string =>
  (contentType?.split(';')[0] ?? '').trim().toLowerCase();

/** Handlers parse a body as JSON whatever type it claims, so any body that is JSON is read as JSON. */
export function parseRequestText(
  text: string,
  mediaType: string,
  maxDepth: number,
): { value: unknown; isJson: boolean } {
  const claimsJson = mediaType.endsWith('json');
  const value = claimsJson || /^\s*["[{]/.test(text) ? parseJson(text) : undefined;
  if (value === undefined) {
    if (claimsJson) throw unreadable('The body is not valid JSON.');
    return { value: text, isJson: false };
  }
  if (hasDuplicateKeys(text, maxDepth)) throw unreadable('The body has duplicate JSON keys.');
  return { value, isJson: true };
}

/** Whether a Content-Encoding header names any coding but identity. */
export const namesCoding = (contentEncoding: string): boolean => !/^(?:identity)?$/i.test(contentEncoding);
