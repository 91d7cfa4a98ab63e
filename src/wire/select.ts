import type { Path } from '../core/types.js';
import { isFields } from './strings.js';

/** Where the texts are, in a body of the app's own shape: dotted paths with `*` for every item ('turns.*.text'). */
export type Select = Partial<Record<'prompt' | 'history' | 'context' | 'reply', string | readonly string[]>>;

export interface Selected {
  value: unknown;
  path: Path;
}

/** The values at some dotted paths. A path that ends at a list gives its items. */
export function selectValues(body: unknown, selectors: string | readonly string[] = []): Selected[] {
  return [selectors].flat().flatMap((selector) => {
    let found: Selected[] = [{ value: body, path: [] }];
    for (const step of selector.split('.')) {
      found = found.flatMap((each) => membersOf(each).filter(({ path }) => step === '*' || `${path.at(-1)}` === step));
    }
    return found
      .flatMap((each) => (Array.isArray(each.value) ? membersOf(each) : each))
      .filter(({ value }) => value != null);
  });
}

function membersOf({ value, path }: Selected): Selected[] {
  const members = Array.isArray(value) ? [...value.entries()] : isFields(value) ? Object.entries(value) : [];
  return members.map(([key, member]) => ({ value: member, path: [...path, key] }));
}
