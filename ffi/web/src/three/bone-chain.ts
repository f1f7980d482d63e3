import type { Object3D } from 'three';

import { type AimConfig, Chain, type ChainConfig, type Joint, Leg, type Solution, type Space, type Vec3 } from '../index.js';
import { Skeleton } from './skeleton.js';

/**
 * Inverse kinematics on `Bone`s, or on any objects. Solve after the mixer's update, for targets in
 * the world. Each solver returns one object that the next solve refills.
 */
export class BoneChain {
  readonly #skeleton: Skeleton;
  readonly #parent: Space = Leg.create().parent;
  readonly #solution: Solution = { distance: 0, reached: false };

  /** @param bones Root first, each the child of the one before. Limits are measured from their present pose. */
  constructor(bones: readonly Object3D[]) {
    this.#skeleton = new Skeleton(bones);
  }

  /** One for each bone. Set their limits and shares of an aim here. */
  get joints(): readonly Joint[] {
    return this.#skeleton.joints;
  }

  /** Keeps the root where it is, and brings the tip as near to `target` as it can get. */
  reach(target: Vec3, config?: Partial<ChainConfig>): Readonly<Solution> {
    return this.#solve(Chain.reach, target, config);
  }

  /** Solves an arm or a leg exactly. */
  twoBone(target: Vec3, config?: Partial<ChainConfig>): Readonly<Solution> {
    return this.#solve(Chain.twoBone, target, config);
  }

  /** Points the last bone at `target`. */
  aim(target: Vec3, config?: Partial<AimConfig>): Readonly<Solution> {
    return this.#solve(Chain.aim, target, config);
  }

  /** Puts the tip on `target` and lets the rest trail, the root too. */
  drag(target: Vec3, config?: Partial<ChainConfig>): Readonly<Solution> {
    this.#solve(Chain.drag, target, config);
    this.#skeleton.bones[0].position.copy(this.joints[0].translation);
    return this.#solution;
  }

  #solve<Config>(
    solver: (joints: readonly Joint[], target: Vec3, parent: Space, config: Config | undefined, into: Solution) => Solution,
    target: Vec3,
    config: Config | undefined,
  ): Solution {
    this.#skeleton.read(this.#parent);
    solver(this.joints, target, this.#parent, config, this.#solution);
    this.#skeleton.write();
    return this.#solution;
  }
}
