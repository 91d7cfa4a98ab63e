import type { Decision, Exchange } from '../../exchange/exchange.js';
import { unreadable } from '../../wire/body-error.js';

export const FORM_TYPES: readonly string[] = ['multipart/form-data', 'application/x-www-form-urlencoded'];

/** Scans a form's fields. Its files are reported as unscanned. */
export async function checkForm(
  exchange: Exchange,
  bytes: Uint8Array<ArrayBuffer>,
  contentType: string,
): Promise<Decision<BodyInit>> {
  const form = await new Response(bytes, { headers: { 'content-type': contentType } }).formData().catch(() => {
    throw unreadable('The body is not a valid form.');
  });
  const fields = new Map<string, FormDataEntryValue[]>();
  for (const [name, value] of form) {
    const values = fields.get(name) ?? [];
    fields.set(name, values);
    values.push(value);
  }

  const { refused, changed } = await exchange.checkValue(
    Object.fromEntries(
      [...fields].map(([name, values]) => [name, values.length > 1 ? values : (values[0] as FormDataEntryValue)]),
    ),
  );
  if (!changed) return { refused };
  const rebuilt = new FormData();
  for (const [name, values] of Object.entries(changed))
    for (const value of [values].flat()) rebuilt.append(name, value);
  return { changed: /^\s*multipart/i.test(contentType) ? rebuilt : new URLSearchParams([...rebuilt] as string[][]) };
}
