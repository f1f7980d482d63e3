import { type Object3D, type PerspectiveCamera, Quaternion, Vector3 } from 'three';

import { Camera, type CameraOptions, CameraTarget, type CameraView, type Controls, type World } from '../index.js';
import { copyQuat, copyVec3 } from './copy.js';
import { Lens } from './lens.js';

export interface CameraRigOptions extends CameraOptions {
  /** What the camera keeps out of. */
  world: World;
  /** A player's look, zoom and camera keys. */
  controls?: Controls;
}

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** A Footwork camera that drives a `PerspectiveCamera`, and takes its lens from it. */
export class CameraRig extends Camera {
  /** What is followed besides the pose, such as an `eye`. */
  readonly target: CameraTarget = CameraTarget.create({ rotation: { x: 0, y: 0, z: 0, w: 1 } });
  readonly #lens: Lens;
  readonly #world: World;
  readonly #controls: Controls | undefined;
  readonly #view: CameraView;
  #followedId = -1;

  constructor(readonly object: PerspectiveCamera, { world, controls, ...options }: CameraRigOptions) {
    super(options);
    this.#lens = new Lens(object, this);
    this.#world = world;
    this.#controls = controls;
    this.#view = this.getView();
  }

  /**
   * Follows `followed`, which faces its own -Z, for a frame of `dt` seconds. Going over to another
   * object is a blend. Returns one object that each frame refills.
   */
  track(followed: Object3D, dt: number): Readonly<CameraView> {
    followed.updateWorldMatrix(true, false);
    followed.matrixWorld.decompose(position, rotation, scale);
    copyVec3(this.target.position, position);
    copyQuat(this.target.rotation, rotation);
    if (followed.id !== this.#followedId) this.target.id = BigInt((this.#followedId = followed.id));
    this.#lens.read();
    if (this.#controls === undefined) this.update(this.#world, this.target, dt, this.#view);
    else this.follow(this.#world, this.target, this.#controls, dt, this.#view);
    this.#lens.write(this.#view, this.#view);
    return this.#view;
  }
}
