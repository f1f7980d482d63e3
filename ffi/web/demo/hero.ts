import { type Frame, Locomotion, type Player, type World } from 'footwork';
import { FootPlacement, type LegBones } from 'footwork/three';
import { Bone, CapsuleGeometry, Group, MathUtils, Mesh, MeshStandardMaterial, type Object3D } from 'three';

import type { Triple } from './pieces.js';

const [THIGH, SHIN, ANKLE_HEIGHT] = [0.44, 0.42, 0.09];
/** Radians of the gait in a metre. */
const CADENCE = 2.3;
const [COAT, DARK, SKIN] = [0xff8a3d, 0x27384a, 0xf2ede2].map((color) => new MeshStandardMaterial({ color }));

/** A joint at `place` in its parent, with a capsule around `middle`. */
function part(parent: Object3D, place: Triple, material: MeshStandardMaterial, radius: number, length: number, middle: Triple = [0, -length / 2, 0]): Bone {
  const [bone, mesh] = [new Bone(), new Mesh(new CapsuleGeometry(radius, length), material)];
  mesh.position.fromArray(middle);
  mesh.castShadow = true;
  bone.position.fromArray(place);
  parent.add(bone.add(mesh));
  return bone;
}

/** The player's body, which is animated for a flat floor. Foot placement fits it to the ground. */
export class Hero extends Group {
  readonly #pelvis = part(this, [0, 0, 0], DARK, 0.15, 0.02);
  readonly #chest = part(this.#pelvis, [0, 0.08, 0], COAT, 0.18, 0.24, [0, 0.26, 0]);
  readonly #arms = [-1, 1].map((side) => {
    const shoulder = part(this.#chest, [0.24 * side, 0.44, 0], COAT, 0.06, 0.27);
    return { shoulder, elbow: part(shoulder, [0, -0.27, 0], SKIN, 0.05, 0.27) };
  });
  readonly #legs: LegBones[] = [-1, 1].map((side) => {
    const hip = part(this.#pelvis, [0.1 * side, 0, 0], DARK, 0.085, THIGH);
    const knee = part(hip, [0, -THIGH, 0], DARK, 0.065, SHIN);
    const ankle = part(knee, [0, -SHIN, 0], SKIN, 0.06, 0.15, [0, -0.03, -0.06]);
    ankle.children[0].rotation.x = Math.PI / 2;
    return { hip, knee, ankle };
  });
  readonly #locomotion = new Locomotion();
  readonly #motion = this.#locomotion.getInfo();
  readonly #feet: FootPlacement;
  /** The gait's phase, and how much of each pose is mixed in. */
  readonly #pose = { phase: 0, run: 0, reach: 0, crouch: 0 };

  constructor(private readonly player: Player, private readonly world: World) {
    super();
    const head = part(this.#chest, [0, 0.68, 0], SKIN, 0.13, 0.03);
    part(head, [0, 0.02, -0.09], DARK, 0.05, 0.1, [0, 0, 0]).rotation.z = Math.PI / 2;
    this.#feet = new FootPlacement({ world, model: this, pelvis: this.#pelvis, legs: this.#legs, ankleHeight: ANKLE_HEIGHT });
  }

  update(frame: Readonly<Frame>, dt: number): void {
    const { position, rotation } = frame.model;
    this.visible = !frame.insideTarget;
    this.position.copy(position);
    this.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    this.#locomotion.update(this.player.character, this.world, rotation, dt);
    this.#locomotion.guide(this.#feet.stance, frame.alpha);
    this.#animate(dt);
    this.#feet.update(dt);
  }

  #animate(dt: number): void {
    const { velocity, mode } = this.#locomotion.getInfo(this.#motion);
    const speed = mode === 'ladder' ? Math.abs(velocity.y) : Math.hypot(velocity.x, velocity.z);
    const pose = this.#pose;
    pose.phase += CADENCE * speed * dt;
    pose.run = MathUtils.damp(pose.run, Math.min(speed / 4, 1), 10, dt);
    pose.reach = MathUtils.damp(pose.reach, mode === 'walk' ? 0 : 1, 10, dt);
    pose.crouch = MathUtils.damp(pose.crouch, this.player.controls.held('crouch') && mode === 'walk' ? 1 : 0, 12, dt);

    const squat = 0.2 + 0.1 * pose.run + 0.8 * pose.crouch;
    this.#pelvis.position.y = (THIGH + SHIN) * Math.cos(squat) + ANKLE_HEIGHT;
    this.#chest.rotation.x = -0.15 * pose.run - 0.6 * pose.crouch;
    for (let side = 0; side < 2; side++) {
      const phase = pose.phase + side * Math.PI;
      const swing = 0.6 * pose.run * Math.sin(phase);
      const lift = pose.run * Math.max(Math.cos(phase), 0);
      const { hip, knee, ankle } = this.#legs[side];
      hip.rotation.set(squat + swing + 0.3 * lift, 0, 0);
      knee.rotation.set(-2 * squat - 1.2 * lift, 0, 0);
      ankle.rotation.set(squat - 0.6 * swing + 0.4 * lift, 0, 0);
      this.#arms[side].shoulder.rotation.x = 2.2 * pose.reach - swing;
      this.#arms[side].elbow.rotation.x = 0.25 + 0.9 * pose.run * (1 - pose.reach);
    }
  }
}
