import { fromUint8Array, toUint8Array } from 'js-base64';
import { foldedStep, hashWord } from '../text/fold.js';

/** As training/ writes it. */
export interface DictionaryFile {
  /** The English words, separated by spaces. */
  english: string;
  /** Base64 of an open-addressed table of little-endian 32-bit slots: bits of a key, and below them a word's number. */
  table: string;
}

enum Table {
  bits = 19,
  wordBits = 12,
  wordMask = (1 << 12) - 1,
  /** Enough of a key that about one unknown word in ten thousand is taken for a known one. More would not compress. */
  checkMask = (1 << 12) - 1,
}

const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - Table.bits);

/** Leads from a word of another language to the English word nearest in meaning, so that it shares that word's weights. */
export class Dictionary {
  /** By a word's number: its hash, and its stem's. Number 0 stands for no word. */
  readonly hashes: Int32Array;
  readonly stems: Int32Array;
  private readonly table: Int32Array;
  /** A bit for each English word. Reading the table is slow, and this spares most English text from it. */
  private readonly isEnglish = new Int32Array(1 << (Table.bits - 5));

  constructor({ english, table }: DictionaryFile, stemLength: number) {
    const words = ['', ...english.split(' ')];
    this.hashes = Int32Array.from(words, (word) => hashWord(word, foldedStep));
    this.stems = Int32Array.from(words, (word) => hashWord(word.slice(0, stemLength), foldedStep));
    for (const slot of this.hashes.map(slotOf))
      this.isEnglish[slot >> 5] = (this.isEnglish[slot >> 5] as number) | (1 << slot);
    this.table = new Int32Array(new Uint8Array(toUint8Array(table)).buffer);
  }

  /** The first entry for a key wins. */
  static pack(entries: Iterable<readonly [key: number, english: string]>): DictionaryFile {
    const numbers = new Map<string, number>();
    const table = new Int32Array(1 << Table.bits);
    let filled = 0;
    for (const [key, english] of entries) {
      const slot = findSlot(table, key);
      if (table[slot] !== 0) continue;
      if (!numbers.has(english)) numbers.set(english, numbers.size + 1);
      if (numbers.size > Table.wordMask || ++filled > table.length * 0.6)
        throw new RangeError('The dictionary is full.');
      table[slot] = ((key & Table.checkMask) << Table.wordBits) | (numbers.get(english) as number);
    }
    return { english: [...numbers.keys()].join(' '), table: fromUint8Array(new Uint8Array(table.buffer)) };
  }

  /** The number of the English word for a key, or 0. */
  lookUp(key: number): number {
    const slot = slotOf(key);
    if ((this.isEnglish[slot >> 5] as number) & (1 << slot)) return 0;
    return (this.table[findSlot(this.table, key)] as number) & Table.wordMask;
  }
}

function findSlot(table: Int32Array, key: number): number {
  let slot = slotOf(key);
  while (table[slot] !== 0 && (table[slot] as number) >> Table.wordBits !== (key & Table.checkMask)) {
    slot = (slot + 1) & ((1 << Table.bits) - 1);
  }
  return slot;
}
