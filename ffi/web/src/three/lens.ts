import { type Camera as ThreeCamera, MathUtils, Matrix4, type PerspectiveCamera, Quaternion } from 'three';

import type { Camera, Quat, Vec3 } from '../index.js';
import { setQuaternion } from './copy.js';

/** A field of view that has been through 32 bits and back is within this many degrees. */
const SAME_ANGLE = 1e-4;

const inverse = new Matrix4();
const parentTurn = new Quaternion();

/** Keeps a three.js camera and a Footwork one in step. The page owns the lens, and Footwork the pose. */
export class Lens {
  readonly #known = { fov: NaN, aspect: NaN, near: NaN };
  readonly #perspective: PerspectiveCamera | undefined;

  constructor(private readonly shown: ThreeCamera, private readonly camera: Camera) {
    this.#perspective = 'isPerspectiveCamera' in shown ? (shown as PerspectiveCamera) : undefined;
  }

  /** Passes on what the page has changed. */
  read(): void {
    const lens = this.#perspective;
    const known = this.#known;
    if (lens === undefined) return;
    if (lens.fov !== known.fov) this.camera.setConfig({ fieldOfView: MathUtils.degToRad((known.fov = lens.fov)) });
    if (lens.near !== known.near) this.camera.setConfig({ nearPlane: (known.near = lens.near) });
    // A canvas that is not laid out yet has no aspect.
    if (lens.aspect !== known.aspect && lens.aspect > 0 && lens.aspect < Infinity) {
      this.camera.setAspect((known.aspect = lens.aspect));
    }
  }

  write(pose: { position: Vec3; rotation: Quat }, view: { fieldOfView: number; nearPlane: number }): void {
    const { position, parent } = this.shown;
    position.copy(pose.position);
    if (parent !== null) {
      parent.updateWorldMatrix(true, false);
      position.applyMatrix4(inverse.copy(parent.matrixWorld).invert());
    }
    this.turn(pose.rotation);

    const lens = this.#perspective;
    const fov = view.fieldOfView * MathUtils.RAD2DEG;
    if (lens === undefined) return;
    const isNewAngle = Math.abs(fov - lens.fov) > SAME_ANGLE;
    const isNewNear = view.nearPlane !== Math.fround(lens.near);
    if (isNewAngle) lens.fov = this.#known.fov = fov;
    if (isNewNear) lens.near = this.#known.near = view.nearPlane;
    if (isNewAngle || isNewNear) lens.updateProjectionMatrix();
  }

  turn(rotation: Quat): void {
    const { quaternion, parent } = this.shown;
    setQuaternion(quaternion, rotation);
    if (parent !== null) quaternion.premultiply(parent.getWorldQuaternion(parentTurn).invert());
  }
}
