// What the generated code stands on.
export * from './abi/arrays.js';
export * from './abi/handles.js';
export * from './abi/memory.js';
export * from './abi/scalars.js';
