import { type BufferGeometry, Matrix4, type Mesh, Quaternion, Vector3 } from 'three';

import type { ColliderId, Pose, World } from '../index.js';
import { copyQuat, copyVec3 } from './copy.js';
import { type ColliderMarks, type ShapeCache, isSameStretch, split } from './shapes.js';

const [position, rotation, stretch] = [new Vector3(), new Quaternion(), new Matrix4()];
const pose: Pose = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };

/** The collider of a mesh, or of one of its instances. */
export class Part {
  collider: ColliderId | undefined;
  /** Whether its next change of pose is a teleport. */
  jumps = false;
  /** Whether it has yet to reach the pose that it was last seen at. */
  isMoving = false;

  readonly #matrix = new Matrix4().makeScale(0, 0, 0);
  readonly #stretch = new Matrix4();
  /** Its poses at the last two looks. */
  readonly #from = { position: new Vector3(), rotation: new Quaternion() };
  readonly #to = { position: new Vector3(), rotation: new Quaternion() };

  constructor(private readonly world: World, readonly mesh: Mesh, readonly instanceId: number | undefined) {}

  /** Takes note of its `matrix` in the world. Adding, removing and reshaping happen at once. */
  look(matrix: Matrix4, geometry: BufferGeometry, marks: ColliderMarks, shapes: ShapeCache): void {
    this.#from.position.copy(this.#to.position);
    this.#from.rotation.copy(this.#to.rotation);
    if (matrix.equals(this.#matrix)) return;
    this.#matrix.copy(matrix);
    if (!split(matrix, this.#to.position, this.#to.rotation, stretch)) return this.remove();

    if (this.collider === undefined || !isSameStretch(stretch, this.#stretch)) {
      const shape = shapes.get(geometry, stretch, marks);
      if (shape === null) return this.remove();
      this.#stretch.copy(stretch);
      if (this.collider === undefined) {
        const { material, layers, kind } = marks;
        this.collider = this.world.add(shape, { ...this.#to, material, layers, kind });
        return;
      }
      this.world.setShape(this.collider, shape);
    }
    this.isMoving = !this.jumps;
    if (this.jumps) this.world.teleport(this.collider, this.#to);
  }

  /** Moves the collider to where it was `fraction` of the way between the last two looks. */
  move(fraction: number): void {
    const from = this.#from;
    const to = this.#to;
    copyVec3(pose.position, position.lerpVectors(from.position, to.position, fraction));
    copyQuat(pose.rotation, rotation.slerpQuaternions(from.rotation, to.rotation, fraction));
    if (this.collider !== undefined) this.world.moveTo(this.collider, pose);
    this.isMoving = fraction < 1 && !(from.position.equals(to.position) && from.rotation.equals(to.rotation));
  }

  remove(): void {
    if (this.collider !== undefined && !this.world.isDisposed) this.world.remove(this.collider);
    this.collider = undefined;
    this.isMoving = false;
  }
}
