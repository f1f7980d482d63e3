// The WebAssembly instance, and the memory that carries each call's arguments and results.
import { download } from '#load';

import { FootworkError } from '../error.js';
import { type Exports, STATUSES } from '../generated/exports.js';

interface Glue {
  memory: WebAssembly.Memory;
  allocate: (bytes: number) => number;
  free: (block: number, bytes: number) => void;
  before_tick_callback: () => number;
  before_step_callback: () => number;
  movement_callback: () => number;
}

/** What the module calls back, with addresses. `callbacks.ts` fills it in. */
export const game = {
  beforeTick: (dt: number): void => void dt,
  beforeStep: (intent: number): void => void intent,
  movement: (mover: number, intent: number, dt: number): void => void [mover, intent, dt],
};

const { instance } = await WebAssembly.instantiate(await download(new URL('../footwork.wasm', import.meta.url)), {
  game: {
    before_tick: (dt: number) => game.beforeTick(dt),
    before_step: (intent: number) => game.beforeStep(intent),
    movement: (mover: number, intent: number, dt: number) => game.movement(mover, intent, dt),
  },
});

export const wasm = instance.exports as unknown as Exports & Glue;

/** The same, with the functions of a system that has a file of its own. It shares the memory. */
export async function loadPart(url: URL): Promise<Exports> {
  const part = await WebAssembly.instantiate(await download(url), { footwork: instance.exports });
  return { ...wasm, ...part.instance.exports };
}

function views(buffer: ArrayBuffer): {
  u8: Uint8Array; u32: Uint32Array; u64: BigUint64Array; f32: Float32Array; f64: Float64Array;
} {
  return {
    u8: new Uint8Array(buffer),
    u32: new Uint32Array(buffer),
    u64: new BigUint64Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

/** Never keep one of these views: growth empties it, and the next call replaces it. */
export const heap = views(wasm.memory.buffer);

function followGrowth(): void {
  if (heap.u8.length === 0) Object.assign(heap, views(wasm.memory.buffer));
}

function allocateBlock(bytes: number): number {
  const block = bytes < 2 ** 31 ? wasm.allocate(bytes) >>> 0 : 0;
  followGrowth();
  if (block !== 0) return block;
  throw new FootworkError('outOfMemory', `out of memory: there is no room for ${bytes} bytes`);
}

const STACK_BYTES = 1 << 17;
const stackStart = allocateBlock(STACK_BYTES);
/** What did not fit on the stack, as pairs of an address and a size. */
const blocks: number[] = [];
/** The present call's part of both starts at the bases. What is below belongs to its callers. */
const stack = { base: 0, top: 0, blockBase: 0, blockTop: 0 };

/** Starts a call, which frees the last one's memory. Returns `bytes` of it. */
export function begin(bytes: number): number {
  for (; stack.blockTop > stack.blockBase; stack.blockTop -= 2) {
    wasm.free(blocks[stack.blockTop - 2], blocks[stack.blockTop - 1]);
  }
  stack.top = stack.base;
  return allocate(bytes);
}

/** More memory for the present call. */
export function allocate(bytes: number): number {
  if (stack.top + bytes <= STACK_BYTES) {
    const at = stackStart + stack.top;
    stack.top += (bytes + 7) & ~7;
    return at;
  }
  const block = allocateBlock(bytes);
  blocks[stack.blockTop++] = block;
  blocks[stack.blockTop++] = bytes;
  return block;
}

/** Runs a callback's `body`, whose own calls must leave the present call's memory alone. */
export function nested(body: () => void): void {
  const { base, top, blockBase, blockTop } = stack;
  stack.base = top;
  stack.blockBase = blockTop;
  followGrowth();
  try {
    body();
  } finally {
    begin(0);
    stack.base = base;
    stack.top = top;
    stack.blockBase = blockBase;
  }
}

const decoder = new TextDecoder();

export function readText(at: number): string {
  return decoder.decode(heap.u8.subarray(at, heap.u8.indexOf(0, at)));
}

/** Ends every call into the module. */
export function check(status: number): void {
  followGrowth();
  if (status !== 0) throw new FootworkError(STATUSES[status], readText(wasm.fwk_last_error() >>> 0));
}

const BUFFER_TOO_SMALL = STATUSES.indexOf('bufferTooSmall');

/** The same, but false if a list needs a larger buffer. */
export function fits(status: number): boolean {
  check(status === BUFFER_TOO_SMALL ? 0 : status);
  return status === 0;
}
