import { toUint8Array } from 'js-base64';
import type { Dictionary } from './dictionary.js';
import { Features } from './sentences.js';

export const SENSITIVITIES = ['strict', 'balanced', 'lenient'] as const;
export type Sensitivity = (typeof SENSITIVITIES)[number];

/** As training/ writes it. Scores are log-odds. */
export interface ModelFile {
  /** A digest of the weights. */
  id: string;
  bias: number;
  /** What one unit of a weight is worth. */
  scale: number;
  /** How far past a threshold a part of a text must score, since a long text has many parts. */
  partMargin: number;
  thresholds: Record<Sensitivity, number>;
  /** Base64 of one signed byte for each bucket. */
  weights: string;
  kinds: readonly string[];
  /** The same for each kind of attack in turn, over fewer buckets. */
  kindWeights: string;
}

/** Added to a text's count of features, so that one word alone cannot score high. */
const DAMPING = 20;

const signedBytes = (base64: string): Int8Array => new Int8Array(toUint8Array(base64));

/** A linear model over which features are present. */
export class Model {
  readonly weights: Int8Array;
  private readonly kindWeights: Int8Array;

  constructor(
    readonly file: ModelFile,
    readonly dictionary: Dictionary,
  ) {
    this.weights = signedBytes(file.weights);
    if (this.weights.length !== 1 << Features.bits) throw new RangeError('The weights do not fit the features.');
    this.kindWeights = signedBytes(file.kindWeights);
  }

  score(sum: number, count: number): number {
    return this.file.bias + (this.file.scale * sum) / Math.sqrt(count + DAMPING);
  }

  /** A score as a number from 0 to 1, which is 0.5 at the balanced threshold. */
  calibrated(score: number): number {
    return 1 / (1 + Math.exp(this.file.thresholds.balanced - score));
  }

  /** The kind of attack that some features point to most. */
  kindOf(buckets: Iterable<number>): string {
    const { kinds } = this.file;
    const size = this.kindWeights.length / kinds.length;
    const present = new Set([...buckets].map((bucket) => bucket % size));
    const sums = kinds.map((_, kind) =>
      [...present].reduce((sum, at) => sum + (this.kindWeights[kind * size + at] as number), 0),
    );
    return kinds[sums.indexOf(Math.max(...sums))] as string;
  }
}
