// From a mesh's geometry and matrix to a shape and a pose.
import { type BufferGeometry, Matrix4, type Quaternion, Vector3 } from 'three';

import { type ColliderOptions, Shape } from '../index.js';

/** What an object's `userData.footwork` can say of it and of all below it. `false` is no collider. */
export interface ColliderMarks extends Pick<ColliderOptions, 'material' | 'layers' | 'kind'> {
  /** The solid convex hull of its vertices, in place of its triangles. */
  hull?: boolean;
}

/** Two stretches that differ by less than this fraction share a shape. */
const SAME_STRETCH = 1e-5;

const [right, up, back] = [new Vector3(), new Vector3(), new Vector3()];
const turn = new Matrix4();

/**
 * Splits `matrix` into a pose and the `stretch` that is left, which may shear or mirror. Returns
 * false if it flattens everything to a line, as a scale of 0 does.
 */
export function split(matrix: Matrix4, position: Vector3, rotation: Quaternion, stretch: Matrix4): boolean {
  matrix.extractBasis(right, up, back);
  back.crossVectors(right, up);
  if (back.lengthSq() === 0) return false;
  up.crossVectors(back.normalize(), right.normalize());
  rotation.setFromRotationMatrix(turn.makeBasis(right, up, back));
  position.setFromMatrixPosition(matrix);
  stretch.multiplyMatrices(turn.transpose(), matrix).setPosition(0, 0, 0);
  return true;
}

export function isSameStretch(a: Matrix4, b: Matrix4): boolean {
  const size = Math.abs(a.elements[0]) + Math.abs(a.elements[5]) + Math.abs(a.elements[10]);
  for (let index = 0; index < 12; index++) {
    if (!(Math.abs(a.elements[index] - b.elements[index]) <= SAME_STRETCH * size)) return false;
  }
  return true;
}

/** Shapes that copies of one geometry share. Colliders keep theirs, so it can be cleared at any time. */
export class ShapeCache {
  readonly #shapes = new Map<string, Shape | null>();

  /** Null if the geometry draws no triangle. */
  get(geometry: BufferGeometry, stretch: Matrix4, marks: ColliderMarks): Shape | null {
    const isFilled = marks.kind === 'trigger' || (marks.material?.volume ?? 'none') !== 'none';
    const size = stretch.getMaxScaleOnAxis();
    const rounded = stretch.elements.map((it) => Math.round(it / size / SAME_STRETCH));
    const key = [geometry.id, marks.hull, isFilled, size.toPrecision(6), ...rounded].join();
    if (!this.#shapes.has(key)) this.#shapes.set(key, build(geometry, stretch, marks.hull ?? false, isFilled));
    return this.#shapes.get(key) ?? null;
  }

  clear(): void {
    if (this.#shapes.size === 0) return;
    for (const shape of this.#shapes.values()) shape?.dispose();
    this.#shapes.clear();
  }
}

function build(geometry: BufferGeometry, stretch: Matrix4, isHull: boolean, isFilled: boolean): Shape | null {
  const { attributes: { position }, index, drawRange } = geometry;
  if (position === undefined) return null;
  const start = Math.max(drawRange.start, 0);
  const end = Math.min(drawRange.start + drawRange.count, (index ?? position).count);
  if (end - start < 3) return null;
  // Read by attribute, since it may be interleaved or quantised.
  const positions = new Float32Array(3 * position.count);
  const vertex = new Vector3();
  for (let at = 0; at < position.count; at++) {
    vertex.fromBufferAttribute(position, at).applyMatrix4(stretch).toArray(positions, 3 * at);
  }
  if (isHull) return Shape.convexHull(positions);
  const indices = new Uint32Array(3 * Math.floor((end - start) / 3));
  for (let at = 0; at < indices.length; at++) indices[at] = index?.getX(start + at) ?? start + at;
  const surface = Shape.mesh(positions, indices);
  if (!isFilled) return surface;
  try {
    return surface.filled();
  } finally {
    surface.dispose();
  }
}
