import {
  BufferGeometry, Float32BufferAttribute, Group, Matrix4, Mesh, MeshStandardMaterial, Ray, type Raycaster,
} from 'three';

import { Hanoi, type HanoiInfo, type HanoiOptions, type HanoiOutcome, type Part, type Pose } from '../index.js';
import { setQuaternion } from './copy.js';

type Piece = Mesh<BufferGeometry, MeshStandardMaterial>;

const SELECTED = 0xff6b10;

/** The Tower of Hanoi, with its meshes. Place it as any object, and `pick` pegs or call `hanoi.watch()`. */
export class HanoiBoard extends Group {
  readonly hanoi: Hanoi;
  readonly base: Piece;
  readonly pegs: readonly Piece[];
  /** Smallest first. */
  readonly discs: readonly Piece[];
  readonly #pose: Pose;
  readonly #info: HanoiInfo;

  constructor(options?: HanoiOptions) {
    super();
    this.hanoi = new Hanoi(options);
    this.#pose = this.hanoi.getPose('base', 0);
    this.#info = this.hanoi.getInfo();
    this.base = this.#make('base', 0);
    this.pegs = Array.from({ length: this.hanoi.pegs }, (_, index) => this.#make('peg', index));
    this.discs = Array.from({ length: this.hanoi.discs }, (_, index) => this.#make('disc', index));
  }

  /** Moves the discs on by `dt` seconds, and lights the selected peg. */
  update(dt: number): void {
    this.hanoi.advance(dt);
    for (let index = 0; index < this.discs.length; index++) this.#place(this.discs[index], 'disc', index);
    const { selected } = this.hanoi.getInfo(this.#info);
    for (let index = 0; index < this.pegs.length; index++) {
      this.pegs[index].material.emissiveIntensity = index === selected ? 1 : 0;
    }
  }

  /** Picks the peg that a raycaster points at. Null if it points at none. */
  pick({ ray }: Raycaster): HanoiOutcome | null {
    this.updateWorldMatrix(true, false);
    const { origin, direction } = new Ray().copy(ray).applyMatrix4(new Matrix4().copy(this.matrixWorld).invert());
    const peg = this.hanoi.pegAt(origin, direction);
    return peg < 0 ? null : this.hanoi.pick(peg);
  }

  override dispose(): void {
    for (const piece of [this.base, ...this.pegs, ...this.discs]) {
      piece.geometry.dispose();
      piece.material.dispose();
    }
    this.hanoi.dispose();
    // Older versions of three.js have none.
    super.dispose?.();
  }

  #make(part: Part, index: number): Piece {
    const vertices = this.hanoi.getVertices(part, index);
    const geometry = new BufferGeometry().setIndex(this.hanoi.getIndices(part, index));
    for (const [name, size] of [['position', 3], ['normal', 3], ['uv', 2]] as const) {
      geometry.setAttribute(name, new Float32BufferAttribute(vertices.flatMap((it) => Object.values(it[name])), size));
    }
    const color = this.hanoi.getColor(part, index);
    const piece = new Mesh(geometry, new MeshStandardMaterial({ color, emissive: SELECTED, emissiveIntensity: 0 }));
    piece.name = `${part} ${index}`;
    piece.castShadow = piece.receiveShadow = true;
    this.#place(piece, part, index);
    this.add(piece);
    return piece;
  }

  #place(piece: Piece, part: Part, index: number): void {
    const { position, rotation } = this.hanoi.getPose(part, index, this.#pose);
    piece.position.copy(position);
    setQuaternion(piece.quaternion, rotation);
  }
}
