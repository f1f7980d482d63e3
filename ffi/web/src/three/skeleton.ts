import { Matrix4, type Object3D, Quaternion } from 'three';

import { FootworkError, Joint, type Space } from '../index.js';
import { copyQuat, copySpace, copyVec3, setQuaternion } from './copy.js';

const IDENTITY = new Matrix4();

/** Bones, each the child of the one before, and the joints that a solver sees for them. */
export class Skeleton {
  readonly joints: readonly Joint[];
  /** The rotations that were written last. A bone that still has its own has not been animated since. */
  readonly #written: Quaternion[];

  constructor(readonly bones: readonly Object3D[]) {
    bones.forEach((bone, index) => {
      if (!bone?.isObject3D) throw new FootworkError('invalidArgument', `bone ${index} is ${bone}`);
      if (index > 0 && bone.parent !== bones[index - 1]) {
        throw new FootworkError('invalidArgument', `the bone '${bone.name}' is not a child of '${bones[index - 1].name}'`);
      }
    });
    this.joints = bones.map((bone) => Joint.create({ limitCenter: bone.quaternion }));
    this.#written = bones.map(() => new Quaternion(NaN));
  }

  /** Takes this frame's animation, and the root's `parent` in the world. */
  read(parent: Space): void {
    for (let index = 0; index < this.bones.length; index++) {
      const bone = this.bones[index];
      const joint = this.joints[index];
      copyVec3(joint.translation, bone.position);
      copyVec3(joint.scale, bone.scale);
      if (bone.quaternion.equals(this.#written[index])) continue;
      copyQuat(joint.rest, bone.quaternion);
      copyQuat(joint.rotation, bone.quaternion);
    }
    const above = this.bones[0]?.parent;
    above?.updateWorldMatrix(true, false);
    copySpace(parent, above?.matrixWorld ?? IDENTITY);
  }

  write(): void {
    for (let index = 0; index < this.bones.length; index++) {
      this.#written[index].copy(setQuaternion(this.bones[index].quaternion, this.joints[index].rotation));
    }
  }
}
