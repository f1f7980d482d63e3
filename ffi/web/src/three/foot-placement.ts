import { type Object3D, Vector3 } from 'three';

import { FeetConfig, type Filter, type Joint, Leg, Stance, type World } from '../index.js';
import { Skeleton } from './skeleton.js';

/** Each is the child of the one before. */
export interface LegBones {
  hip: Object3D;
  knee: Object3D;
  ankle: Object3D;
  toe?: Object3D;
}

export interface FootPlacementOptions extends Partial<FeetConfig> {
  world: World;
  /** Its origin is on the flat floor that the animation was made on. */
  model: Object3D;
  /** The bone that is lowered, so that the lowest foot can reach. */
  pelvis: Object3D;
  legs: readonly LegBones[];
  filter?: Partial<Filter>;
}

const [floor, lowered] = [new Vector3(), new Vector3()];

/** Foot IK: fits an animation that was made on a flat floor to the ground that is there. */
export class FootPlacement {
  readonly config: FeetConfig;
  /** Pass it to `Locomotion.guide` before each update, so that the feet let go in the air. */
  readonly stance: Stance = Stance.create();
  /** After an update, each says whether it is `planted`, and has any `footstep`. */
  readonly legs: readonly Leg[];

  readonly #options: Pick<FootPlacementOptions, 'world' | 'model' | 'pelvis' | 'filter'>;
  readonly #skeletons: Skeleton[];
  readonly #joints: Joint[];
  /** The pelvis as it was animated, and as it was left. */
  readonly #animated = new Vector3();
  readonly #written = new Vector3(NaN);

  constructor({ world, model, pelvis, legs, filter, ...config }: FootPlacementOptions) {
    this.config = FeetConfig.create(config);
    this.#options = { world, model, pelvis, filter: { characters: false, ...filter } };
    this.#skeletons = legs.map(({ hip, knee, ankle }) => new Skeleton([hip, knee, ankle]));
    this.#joints = this.#skeletons.flatMap((skeleton) => skeleton.joints);
    this.legs = legs.map(({ toe }) => Leg.create({ toe: toe?.position }));
  }

  /** Call it in each frame, after the mixer's update. */
  update(dt: number): void {
    const { world, model, pelvis, filter } = this.#options;
    if (pelvis.position.equals(this.#written)) pelvis.position.copy(this.#animated);
    this.#animated.copy(pelvis.position);
    for (let index = 0; index < this.legs.length; index++) this.#skeletons[index].read(this.legs[index].parent);
    Stance.step(this.stance, world, this.legs, this.#joints, model.getWorldPosition(floor), dt, filter, this.config);
    for (let index = 0; index < this.legs.length; index++) this.#skeletons[index].write();

    pelvis.getWorldPosition(lowered).addScaledVector(floor.copy(this.config.up), -this.stance.pelvisDrop);
    this.#written.copy(pelvis.position.copy(pelvis.parent?.worldToLocal(lowered) ?? lowered));
  }
}
