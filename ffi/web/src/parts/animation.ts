import { loadPart } from '../abi.js';

export * from '../abi.js';
export const wasm = await loadPart(new URL('../animation.wasm', import.meta.url));
