import dictionary from '../../models/dictionary.json' with { type: 'json' };
import file from '../../models/prompt.json' with { type: 'json' };
import { Dictionary } from './dictionary.js';
import { Model } from './model.js';
import { Features } from './sentences.js';

export const PROMPT_MODEL_ID: string = file.id;

let model: Model | undefined;

/** Decoded on first use, once for all guards. */
export function promptModel(): Model {
  model ??= new Model(file, new Dictionary(dictionary, Features.stem));
  return model;
}
