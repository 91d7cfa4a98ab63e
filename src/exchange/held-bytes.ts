/** Collects a body up to a limit. Past it, nothing is kept. */
export class HeldBytes {
  private chunks: Uint8Array[] = [];
  private length = 0;

  constructor(private readonly limit: number) {}

  get isOverLimit(): boolean {
    return this.length > this.limit;
  }

  add(chunk: Uint8Array): void {
    this.length += chunk.length;
    if (this.isOverLimit) this.chunks = [];
    else this.chunks.push(chunk);
  }

  join(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.length);
    let at = 0;
    for (const chunk of this.chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  }
}

/** Headers that describe a body's exact bytes. An old ETag is also a hash of the unredacted text. */
export const BODY_HEADERS = [
  'content-length',
  'content-encoding',
  'transfer-encoding',
  'etag',
  'content-md5',
  'digest',
  'content-digest',
  'repr-digest',
] as const;
