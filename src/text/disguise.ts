/** The ways a match can be hidden, as bits. A finding's `via` has their names. */
export const Disguise = {
  base64: 1,
  tags: 2,
  invisible: 4,
  nfkc: 8,
  confusable: 16,
  accents: 32,
  leetspeak: 64,
  spacing: 128,
} as const;

const NAMES = Object.entries(Disguise);

export function disguiseNames(bits: number): string[] {
  return bits === 0 ? [] : NAMES.filter(([, bit]) => bits & bit).map(([name]) => name);
}
