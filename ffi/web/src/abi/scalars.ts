// Single values, checked on their way in.
import { FootworkError } from '../error.js';
import { allocate, heap } from './memory.js';

export function refuse(name: string, value: unknown, wanted: string): never {
  const shown = typeof value === 'string' ? `'${value}'` : String(value);
  throw new FootworkError('invalidArgument', `${name} is ${shown}, but must be ${wanted}`);
}

/** A negative number stands for its 32 bits, as `~mask` gives them. */
export function whole(value: number, name: string): number {
  if (!Number.isInteger(value) || value < -(2 ** 31) || value >= 2 ** 32) {
    refuse(name, value, 'a whole number of 32 bits');
  }
  return value;
}

export function wide(value: bigint, name: string): bigint {
  if (typeof value !== 'bigint' || value < 0n || value > 0xffff_ffff_ffff_ffffn) {
    refuse(name, value, 'a bigint of 64 bits');
  }
  return value;
}

const SLOTS = 4096;
/** A hash table of the ids that have been read. It starts again when it is half full. */
const known = { halves: new Uint32Array(2 * SLOTS), values: new Array<bigint>(SLOTS).fill(0n), count: 0 };

/** Each new bigint is garbage, and the same few ids are read in every frame, so they are kept. */
export function readWide(at: number): bigint {
  const low = heap.u32[at >>> 2];
  const high = heap.u32[(at >>> 2) + 1];
  if (low === 0 && high === 0) return 0n;
  const { halves, values } = known;
  if (known.count === SLOTS / 2) {
    values.fill(0n);
    known.count = 0;
  }
  let slot = Math.imul(low ^ Math.imul(high, 389), 0x9e3779b1) >>> 20;
  for (; values[slot] !== 0n; slot = (slot + 1) % SLOTS) {
    if (halves[2 * slot] === low && halves[2 * slot + 1] === high) return values[slot];
  }
  halves[2 * slot] = low;
  halves[2 * slot + 1] = high;
  known.count++;
  return (values[slot] = heap.u64[at >>> 3]);
}

/** For a value whose making may grow the memory. */
export function writeWord(at: number, word: number): void {
  heap.u32[at >>> 2] = word;
}

const encoder = new TextEncoder();

export function putText(text: string, name: string): number {
  if (typeof text !== 'string' || text.includes('\0')) refuse(name, text, 'a string with no NUL');
  const capacity = 3 * text.length;
  const at = allocate(capacity + 1);
  // A mode's name may be passed in every frame, and the encoder makes garbage.
  let length = 0;
  for (; length < text.length && text.charCodeAt(length) < 0x80; length++) {
    heap.u8[at + length] = text.charCodeAt(length);
  }
  if (length < text.length) length = encoder.encodeInto(text, heap.u8.subarray(at, at + capacity)).written;
  heap.u8[at + length] = 0;
  return at;
}

/** A struct that can grow, with every field zero. */
export function clear(at: number, size: number): void {
  heap.u8.fill(0, at, at + size);
  heap.u32[at >>> 2] = size;
}

export function checkObject(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null) refuse(name, value, 'an object');
}

/** A misspelt option would otherwise do nothing. */
export function checkKeys(options: object, known: ReadonlySet<string>, name: string): void {
  checkObject(options, name);
  for (const key in options) {
    if (!known.has(key)) {
      const message = `${name} has no field '${key}'; it has ${[...known].join(', ')}`;
      throw new FootworkError('invalidArgument', message);
    }
  }
}

/** A C enum, as strings. */
export class Enum<Name extends string> {
  readonly size = 4;
  readonly #codes: Map<string, number>;
  readonly #names: Name[] = [];

  constructor(codes: Record<Name, number>) {
    this.#codes = new Map(Object.entries(codes));
    for (const [name, code] of this.#codes) this.#names[code] = name as Name;
  }

  has(name: string): name is Name {
    return this.#codes.has(name);
  }

  code(value: Name, name: string): number {
    return this.#codes.get(value) ?? refuse(name, value, `one of ${[...this.#codes.keys()].join(', ')}`);
  }

  read(at: number): Name {
    return this.#names[heap.u32[at >>> 2]];
  }

  write(at: number, value: Name, name: string): void {
    heap.u32[at >>> 2] = this.code(value, name);
  }
}
