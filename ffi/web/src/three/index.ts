export { BoneChain } from './bone-chain.js';
export { CameraRig, type CameraRigOptions } from './camera-rig.js';
export { PointerLockControls, type PointerLockControlsOptions } from './controls.js';
export { FootPlacement, type FootPlacementOptions, type LegBones } from './foot-placement.js';
export { HanoiBoard } from './hanoi-board.js';
export { Level, type LevelSource } from './level.js';
export type { ColliderMarks } from './shapes.js';
