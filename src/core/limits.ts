export interface Limits {
  /** Per text, in UTF-16 code units. */
  maxChars: number;
  /** Per text, by an estimate that needs no tokeniser. */
  maxTokens: number;
  /** Per request or reply body. */
  maxBodyBytes: number;
  /** Nesting of objects and arrays. */
  maxDepth: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  maxChars: 2_097_152,
  maxTokens: Number.POSITIVE_INFINITY,
  maxBodyBytes: 16_777_216,
  maxDepth: 64,
};

/** An unbroken run (base64, a key block) is held whole up to this length, and scanned in windows beyond it. */
export const MAX_RUN = 65_536;

/** A token per four ASCII characters, and one for each other character. */
export function estimateTokens(text: string): number {
  let quarters = 0;
  for (let i = 0; i < text.length; i++) quarters += text.charCodeAt(i) < 128 ? 1 : 4;
  return Math.ceil(quarters / 4);
}
