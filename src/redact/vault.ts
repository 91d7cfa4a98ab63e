import * as z from 'zod/mini';
import { applyEdits, type Edit } from '../core/edits.js';
import { expectString, HedgerowError } from '../core/errors.js';
import { KnownValues } from './known-values.js';

/** Belongs to one conversation. */
export interface Vault {
  /** Puts back every value whose exact placeholder is in `text`. */
  restore(text: string): string;
  /** For `createVault`. It holds the raw values: keep it on the server. */
  export(): string;
}

/** Who gave a value, from the most to the least entitled to see it again. */
const ORIGINS = ['prompt', 'context', 'output'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface VaultEntry {
  placeholder: string;
  value: string;
  ruleId: string;
  origin: Origin;
}

const PLACEHOLDER = /\[[A-Z\d_]{1,128}_\d{1,15}\]/g;
const FORMAT = 'hedgerow-vault';

export const placeholdersIn = (text: string): string[] => (text.includes('[') && text.match(PLACEHOLDER)) || [];

const exportSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(1),
  entries: z.array(
    z.object({ placeholder: z.string(), value: z.string(), ruleId: z.string(), origin: z.enum(ORIGINS) }),
  ),
  reserved: z.array(z.string()),
  markers: z.array(z.string()),
});

/** What is behind a Vault. */
export class VaultStore {
  readonly known = new KnownValues<VaultEntry>();
  /** Markers written in this conversation whose values are not kept, such as [API_KEY]. */
  readonly markers = new Set<string>();
  private readonly byPlaceholder = new Map<string, VaultEntry>();
  private readonly byValue = new Map<string, VaultEntry>();
  /** Placeholders that were in a text before it was redacted, and so must never stand for a value. */
  private readonly reserved = new Set<string>();
  private readonly lastNumber = new Map<string, number>();
  /** Numbering starts after this. */
  private offset = 0;

  /** For a vault that will not see the conversation's other turns, whose placeholders it must not repeat. */
  numberAtRandom(): void {
    this.offset = 100_000_000 + ((crypto.getRandomValues(new Uint32Array(1))[0] as number) % 800_000_000);
  }

  reserve(text: string): void {
    for (const placeholder of placeholdersIn(text)) {
      if (!this.byPlaceholder.has(placeholder)) this.reserved.add(placeholder);
    }
  }

  holds(placeholder: string): boolean {
    return this.byPlaceholder.has(placeholder);
  }

  /** Equal values share a placeholder, and different values never do. */
  placeholderFor(label: string, value: string, ruleId: string, origin: Origin): string {
    const entry = this.byValue.get(value);
    if (entry) {
      if (ORIGINS.indexOf(origin) < ORIGINS.indexOf(entry.origin)) entry.origin = origin;
      return entry.placeholder;
    }
    let number = this.lastNumber.get(label) ?? this.offset;
    let placeholder: string;
    do placeholder = `[${label}_${++number}]`;
    while (this.reserved.has(placeholder) || this.byPlaceholder.has(placeholder));
    this.lastNumber.set(label, number);
    this.add({ placeholder, value, ruleId, origin });
    return placeholder;
  }

  /** An edit for each placeholder in `text` whose value came from one of `origins`. */
  restoreEdits(text: string, origins: readonly Origin[] = ORIGINS): Edit[] {
    const edits: Edit[] = [];
    if (this.byPlaceholder.size === 0) return edits;
    for (const { 0: placeholder, index } of text.matchAll(PLACEHOLDER)) {
      const entry = this.byPlaceholder.get(placeholder);
      if (entry && origins.includes(entry.origin))
        edits.push({ start: index, end: index + placeholder.length, text: entry.value });
    }
    return edits;
  }

  export(): string {
    const entries = [...this.byPlaceholder.values()];
    return JSON.stringify({
      format: FORMAT,
      version: 1,
      entries,
      reserved: [...this.reserved],
      markers: [...this.markers],
    });
  }

  import(exported: string): void {
    const { entries, reserved, markers } = parseExport(exported);
    for (const entry of entries) this.add(entry);
    for (const placeholder of reserved) this.reserved.add(placeholder);
    for (const marker of markers) this.markers.add(marker);
  }

  private add(entry: VaultEntry): void {
    this.byPlaceholder.set(entry.placeholder, entry);
    this.byValue.set(entry.value, entry);
    this.known.add(entry.value, entry);
  }
}

function parseExport(exported: string): z.infer<typeof exportSchema> {
  let data: { format?: unknown; version?: unknown } | null = null;
  try {
    data = JSON.parse(exported);
  } catch {
    // The parser's message would quote the values. The check below reports it.
  }
  const result = z.safeParse(exportSchema, data);
  if (result.success) return result.data;
  const isNewer = data?.format === FORMAT && typeof data.version === 'number' && data.version > 1;
  const problem = isNewer
    ? 'was written by a newer version of Hedgerow'
    : 'is not what vault.export() returns, or is damaged';
  throw new HedgerowError('invalid_vault', `The exported vault ${problem}.`);
}

const stores = new WeakMap<object, VaultStore>();

/** A vault's values are not among its properties, so logging one shows none of them. */
function vaultOver(store: VaultStore): Vault {
  const vault: Vault = {
    restore(text) {
      expectString(text, 'The text to restore');
      return applyEdits(text, store.restoreEdits(text));
    },
    export: () => store.export(),
  };
  stores.set(vault, store);
  return vault;
}

export function storeOf(vault: Vault): VaultStore {
  const store = stores.get(vault);
  if (!store) throw new HedgerowError('invalid_vault', 'A vault must come from createVault().');
  return store;
}

/**
 * Makes redaction reversible: a scan that is given the vault writes [EMAIL_1], and the vault can put the value back.
 * Secrets are never kept.
 *
 * @example
 * const vault = createVault();
 * const { text } = await guard.scanPrompt(input, { vault });
 * const answer = vault.restore(await model(text));
 */
export function createVault(exported?: string): Vault {
  const store = new VaultStore();
  if (exported !== undefined) {
    expectString(exported, 'An exported vault');
    store.import(exported);
  }
  return vaultOver(store);
}
