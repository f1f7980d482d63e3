import { Path, Tween } from 'footwork';
import { CylinderGeometry, DoubleSide, Group, InstancedMesh, Matrix4, type Mesh, MeshStandardMaterial, Vector3 } from 'three';

import { block, sign } from './pieces.js';
import { Rope } from './rope.js';
import { Tower } from './tower.js';

const [SAND, SLATE, ORANGE, TEAL, POOL] = [0xd9d2c3, 0x7d91a6, 0xff8a3d, 0x3fb5a3, 0xa9dcea];
const EDGE = 20;

/** The level, with its exhibits. Every mesh in it is a collider unless it is marked otherwise. */
export class Course extends Group {
  readonly start = new Vector3(0, 0, 11);
  readonly rope = new Rope(new Vector3(3.6, 0, 3));
  readonly tower = new Tower(new Vector3(-3.2, 0, 3.5));
  readonly #ferry = block([-1, -0.25, -1], [1, 0, 1], ORANGE);
  readonly #route = Path.through([{ x: -6.9, y: 4, z: -12 }, { x: -2, y: 4, z: -14.5 }, { x: 2.9, y: 4, z: -12 }]);
  readonly #timetable = new Tween({ duration: 5, rest: 1.5, easing: 'sineInOut', repeat: 'pingPong' });
  readonly #stop = this.#route.atFraction(0);

  constructor() {
    super();
    this.add(...yard(), pillars(), ...terraces(), ...ladderTower(), ...pool(), this.#ferry, this.rope, this.tower);
    this.add(
      sign('Stairs', 'Just walk up', [-13.4, 1.6, -1.5]),
      sign('Mantle', 'Hold jump at a ledge', [-2.6, 4.2, -5.5]),
      sign('Ladder', 'Walk into it', [5.5, 5.4, -10]),
      sign('Pool', 'Crouch to dive', [12, 2, -3]),
      sign('Rope', 'Take its end, and drag it', [5.2, 1.1, 0]),
      sign('Tower of Hanoi', 'Pick a peg to play', [-3.4, 2.3, 2.8]),
    );
    this.update(0);
  }

  update(dt: number): void {
    this.#timetable.advance(dt);
    this.#ferry.position.copy(this.#timetable.along(this.#route, this.#stop).position).y -= 0.125;
    this.tower.board.update(dt);
  }
}

/** The floor, around the hole for the pool, and a wall that is too high to mantle. */
function yard(): Mesh[] {
  return [
    block([-EDGE, -4, -EDGE], [8, 0, EDGE], SAND),
    block([15, -4, -EDGE], [EDGE, 0, EDGE], SAND),
    block([8, -4, -EDGE], [15, 0, -13], SAND),
    block([8, -4, 1], [15, 0, EDGE], SAND),
    ...[-EDGE - 1, EDGE].flatMap((at) => [
      block([at, 0, -EDGE - 1], [at + 1, 3.5, EDGE + 1], SLATE),
      block([-EDGE, 0, at], [EDGE, 3.5, at + 1], SLATE),
    ]),
  ];
}

/** Something for the cameras to keep out of. */
function pillars(): InstancedMesh {
  const mesh = new InstancedMesh(new CylinderGeometry(0.45, 0.5, 5, 20), new MeshStandardMaterial({ color: 0xf2ede2 }), 10);
  for (let at = 0; at < mesh.count; at++) {
    mesh.setMatrixAt(at, new Matrix4().makeTranslation(at % 2 ? -17 : 17.5, 2.5, 6 * Math.floor(at / 2) - 12));
  }
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Stairs and two mantles both lead to the ferry. */
function terraces(): Mesh[] {
  const steps = Array.from({ length: 20 }, (_, at) => block([-12, 0, -0.4 * at - 1.4], [-9, 0.2 * (at + 1), -0.4 * at - 1], TEAL));
  return [
    ...steps,
    block([-13, 0, -14], [-8, 4, -9], SLATE),
    block([-9, 0, -9], [-2, 2, -5], ORANGE),
  ];
}

function ladderTower(): Mesh[] {
  const rungs = Array.from({ length: 13 }, (_, at) => block([5.1, 0.3 * at + 0.27, -9.95], [5.9, 0.3 * at + 0.33, -9.89], ORANGE, false));
  const rails = [5.04, 5.9].map((x) => block([x, 0, -9.96], [x + 0.06, 4.7, -9.88], ORANGE, false));
  const grip = block([5.1, 0, -10], [5.9, 4, -9.8], 0, { material: { volume: 'ladder' } });
  grip.visible = false;
  const divingBoard = block([7.5, 3.85, -12], [10.5, 4, -11], 0xf2ede2);
  return [block([4, 0, -14], [7.5, 4, -10], SLATE), ...rungs, ...rails, grip, divingBoard];
}

function pool(): Mesh[] {
  const water = block([7.99, -3.1, -13.01], [15.01, -0.35, 1.01], 0x1d9bd1, { material: { volume: 'water' } });
  Object.assign(water.material, { map: null, transparent: true, opacity: 0.6, roughness: 0.15, side: DoubleSide });
  water.castShadow = false;
  const steps = Array.from({ length: 9 }, (_, at) => block([8, -3, 0.5 - 0.5 * at], [11, -0.3 * (at + 1), 1 - 0.5 * at], POOL));
  return [water, block([8, -4, -13], [15, -3, 1], POOL), ...steps];
}
