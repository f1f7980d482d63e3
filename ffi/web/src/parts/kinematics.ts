import { loadPart } from '../abi.js';

export * from '../abi.js';
export const wasm = await loadPart(new URL('../kinematics.wasm', import.meta.url));
