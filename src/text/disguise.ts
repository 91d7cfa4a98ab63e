/** The ways a match can be hidden, as bits. A finding's `via` has their names. */
export const Disguise = {
  base64: 1 << 0,
  hex: 1 << 1,
  percent: 1 << 2,
  entities: 1 << 3,
  escapes: 1 << 4,
  rot13: 1 << 5,
  reversed: 1 << 6,
  tags: 1 << 7,
  selectors: 1 << 8,
  invisible: 1 << 9,
  nfkc: 1 << 10,
  confusable: 1 << 11,
  accents: 1 << 12,
  leetspeak: 1 << 13,
  spacing: 1 << 14,
} as const;

const NAMES = Object.entries(Disguise);

export function disguiseNames(bits: number): string[] {
  return bits === 0 ? [] : NAMES.filter(([, bit]) => bits & bit).map(([name]) => name);
}
