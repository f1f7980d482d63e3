// Arrays, which are copied in and out, so that no caller holds a view of the memory.
import { FootworkError } from '../error.js';
import { type Named, idOf } from './handles.js';
import { allocate, heap } from './memory.js';
import { readWide, refuse, whole, wide } from './scalars.js';

interface Writes<T> {
  readonly size: number;
  reset?(at: number): void;
  write(at: number, value: T, name: string): void;
}

interface Reads<T> {
  readonly size: number;
  blank?(): T;
  read(at: number, into: T): T;
}

export const floats: Writes<number> = {
  size: 4,
  write: (at, value) => void (heap.f32[at >>> 2] = value),
};

export const wholes: Writes<number> & Reads<number> = {
  size: 4,
  write: (at, value, name) => void (heap.u32[at >>> 2] = whole(value, name)),
  read: (at) => heap.u32[at >>> 2],
};

export const ids: Writes<bigint> & Reads<bigint> = {
  size: 8,
  write: (at, value, name) => void (heap.u64[at >>> 3] = wide(value, name)),
  read: readWide,
};

export const objects: Writes<Named> = {
  size: 8,
  write: (at, value, name) => void (heap.u64[at >>> 3] = idOf(value, name)),
};

export function checkLength(values: ArrayLike<unknown>, wanted: number, name: string): void {
  if (values.length !== wanted) {
    throw new FootworkError('invalidArgument', `${name} has ${values.length} elements, but needs ${wanted}`);
  }
}

export function putArray<T>(codec: Writes<T>, values: ArrayLike<T>, name: string): number {
  if (typeof values !== 'object' || !Number.isInteger(values?.length)) refuse(name, values, 'an array');
  const start = allocate(codec.size * values.length);
  for (let index = 0; index < values.length; index++) {
    codec.reset?.(start + index * codec.size);
    codec.write(start + index * codec.size, values[index], name);
  }
  return start;
}

/** A pointer to the ids, and then their count. */
export function writeIds(at: number, values: readonly bigint[], name: string): void {
  const start = putArray(ids, values, name);
  heap.u32[at >>> 2] = start;
  heap.u32[(at >>> 2) + 1] = values.length;
}

export function readEach<T>(codec: Reads<T>, start: number, values: readonly T[]): void {
  for (let index = 0; index < values.length; index++) codec.read(start + index * codec.size, values[index]);
}

/** The objects that a list which has shrunk can take again when it grows. */
const spares = new WeakMap<object, unknown[]>();

export function readList<T>(codec: Reads<T>, start: number, count: number, into: T[] = []): T[] {
  let spare = spares.get(into) as T[] | undefined;
  while (into.length > count) {
    if (spare === undefined) spares.set(into, (spare = []));
    spare.push(into.pop() as T);
  }
  for (let index = 0; index < count; index++) {
    const element = index < into.length ? into[index] : (spare?.pop() ?? codec.blank?.());
    into[index] = codec.read(start + index * codec.size, element as T);
  }
  return into;
}

export function putBytes(bytes: Uint8Array, name: string): number {
  if (!(bytes instanceof Uint8Array)) refuse(name, bytes, 'a Uint8Array');
  const start = allocate(bytes.length);
  heap.u8.set(bytes, start);
  return start;
}

export function readBytesInto(start: number, into: Uint8Array): Uint8Array {
  // A loop, because `subarray` makes garbage.
  for (let index = 0; index < into.length; index++) into[index] = heap.u8[start + index];
  return into;
}

/** `into` is used if it has just the right length. */
export function readBytes(start: number, count: number, into?: Uint8Array): Uint8Array {
  return into?.length === count ? readBytesInto(start, into) : heap.u8.slice(start, start + count);
}

export function writeWords(at: number, words: Uint32Array, count: number): void {
  checkLength(words, count, 'memory');
  heap.u32.set(words, at >>> 2);
}

export function readWords(at: number, into: Uint32Array): void {
  for (let index = 0; index < into.length; index++) into[index] = heap.u32[(at >>> 2) + index];
}
