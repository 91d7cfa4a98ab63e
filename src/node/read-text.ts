import { readFile } from 'node:fs/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { HedgerowError } from '../core/errors.js';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export async function readTextFile(path: string, encoding?: string): Promise<string> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    throw new HedgerowError('unreadable_file', `Cannot read ${path}: ${REASONS[cause.code ?? ''] ?? cause.code}.`, {
      cause,
    });
  });
  return decodeText(bytes, path, encoding);
}

/** A byte-order mark says what the encoding is. Without one it is `encoding`, and nothing is guessed. */
export function decodeText(bytes: Uint8Array, name: string, encoding = 'utf-8'): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    const problem =
      cause instanceof RangeError ? `"${encoding}" is not a known encoding` : `${name} is not valid ${encoding}`;
    throw new HedgerowError(
      'unreadable_file',
      `${problem}. Name the encoding with --encoding (or the encoding option), such as windows-1252.`,
      { cause },
    );
  }
}
