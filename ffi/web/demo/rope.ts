import { BoneChain } from 'footwork/three';
import {
  Bone, CapsuleGeometry, CircleGeometry, Group, Mesh, MeshStandardMaterial, type Ray, SphereGeometry, Vector3,
} from 'three';

const [LINKS, LINK_LENGTH, THICKNESS, MAT_RADIUS] = [18, 0.2, 0.06, 2.6];
/** How near the aim must pass to the rope's end, and from how far away. */
const [GRAB_RADIUS, REACH] = [0.6, 8];
/** How quickly the end follows the aim, in 1/s. */
const DAMPING = 14;

const aim = new Vector3();

/** A chain of bones on a mat. Its end is dragged, and the rest trails. */
export class Rope extends Group {
  isHeld = false;
  readonly #chain: BoneChain;
  readonly #end = new Vector3();

  constructor(centre: Vector3) {
    super();
    this.position.copy(centre);
    this.userData.footwork = false;
    const mat = new Mesh(new CircleGeometry(MAT_RADIUS + 0.2, 48).rotateX(-Math.PI / 2), new MeshStandardMaterial({ color: 0x35566b }));
    mat.position.y = 0.01;
    mat.receiveShadow = true;

    const link = new CapsuleGeometry(THICKNESS, LINK_LENGTH).rotateZ(Math.PI / 2).translate(LINK_LENGTH / 2, 0, 0);
    const [pale, bright] = [0xf2ede2, 0xff8a3d].map((color) => new MeshStandardMaterial({ color }));
    const bones = Array.from({ length: LINKS + 1 }, (_, at) => {
      const mesh = at < LINKS ? new Mesh(link, at % 2 ? pale : bright) : new Mesh(new SphereGeometry(0.18), bright);
      mesh.castShadow = true;
      const bone = new Bone().add(mesh);
      bone.position.x = LINK_LENGTH;
      bone.rotation.y = 0.4 * Math.cos(0.45 * at);
      return bone;
    });
    bones.reduce((parent, bone) => (parent.add(bone), bone));
    bones[0].position.set(-1.4, THICKNESS + 0.01, 1);
    this.add(mat, bones[0]);
    this.#chain = new BoneChain(bones);
    bones[LINKS].getWorldPosition(this.#end);
  }

  isAimedAt(ray: Ray): boolean {
    return ray.distanceToPoint(this.#end) < GRAB_RADIUS && ray.origin.distanceTo(this.#end) < REACH;
  }

  /** While it is held, its end goes to where `ray` meets the mat. */
  update(ray: Ray, dt: number): void {
    if (!this.isHeld) return;
    this.isHeld = ray.origin.distanceTo(this.position) < REACH + MAT_RADIUS;
    ray.at(ray.direction.y < 0 ? (this.#end.y - ray.origin.y) / ray.direction.y : 2 * REACH, aim);
    aim.sub(this.position).setY(0).clampLength(0, MAT_RADIUS).add(this.position).setY(this.#end.y);
    this.#chain.drag(this.#end.lerp(aim, 1 - Math.exp(-DAMPING * dt)));
  }
}
