import * as abi from './abi.js';
import * as codec from './generated/codecs.js';
import { ShapeCalls, WorldCalls, newShape, newWorld } from './generated/objects.js';
import type { ColliderConfig, ColliderId, Material, Quat, Vec2, Vec3 } from './generated/values.js';

const ORIGIN: Vec3 = { x: 0, y: 0, z: 0 };
const NO_TURN: Quat = { x: 0, y: 0, z: 0, w: 1 };

/** Where a collider is, and what it is like. */
export interface ColliderOptions extends Partial<Omit<ColliderConfig, 'pose'>> {
  position?: Vec3;
  rotation?: Quat;
  /** One that has a volume makes the collider a trigger. */
  material?: Partial<Material>;
  /** Makes its id follow from this alone, so that states mean the same in every world. */
  key?: bigint;
}

/** What characters, cameras and feet collide with. */
export class World extends WorldCalls {
  constructor() {
    super(newWorld.create());
  }

  /** Adds a collider. It keeps the shape, which can be disposed at once. */
  add(shape: Shape, options: ColliderOptions = {}): ColliderId {
    const { position = ORIGIN, rotation = NO_TURN, material = {}, key, ...rest } = options;
    const isVolume = (material.volume ?? 'none') !== 'none';
    const config: Partial<ColliderConfig> = { ...rest, pose: { position, rotation } };
    if (key === undefined) return this.addWithMaterial(shape, material, config);
    const collider = this.addKeyed(key, shape, isVolume ? { ...config, kind: 'trigger' } : config);
    try {
      this.setMaterial(collider, material);
    } catch (error) {
      this.remove(collider);
      throw error;
    }
    return collider;
  }
}

/** A collider's form. It never changes, and any number of colliders can share it. */
export class Shape extends ShapeCalls {
  private constructor(id: bigint) {
    super(id);
  }

  /** A box around the origin. */
  static cuboid(halfExtents: Vec3): Shape {
    return new Shape(newShape.cuboid(halfExtents));
  }

  static sphere(radius: number): Shape {
    return new Shape(newShape.sphere(radius));
  }

  /** Along Y, with the centres of its caps `halfLength` above and below the origin. */
  static capsule(radius: number, halfLength: number): Shape {
    return new Shape(newShape.capsule(radius, halfLength));
  }

  /** Along Y, with a faceted side. */
  static cylinder(radius: number, halfHeight: number): Shape {
    return new Shape(newShape.cylinder(radius, halfHeight));
  }

  /** Everything below Y = 0. */
  static plane(): Shape {
    return new Shape(newShape.plane());
  }

  /** The smallest convex solid around `positions`, three numbers for each point. */
  static convexHull(positions: ArrayLike<number>): Shape {
    const at = abi.begin(8);
    const points = abi.putArray(abi.floats, positions, 'positions');
    abi.check(abi.wasm.fwk_shape_create_convex_hull(points, triples(positions, 'positions'), at));
    return new Shape(abi.readWide(at));
  }

  /** Two-sided triangles. With no `indices`, each three vertices of `positions` are one. */
  static mesh(positions: ArrayLike<number>, indices?: ArrayLike<number>): Shape {
    const { Mesh } = codec;
    const at = abi.begin(8 + Mesh.size);
    const mesh = at + 8;
    abi.check(abi.wasm.fwk_mesh_init(mesh, Mesh.size));
    abi.writeWord(mesh + Mesh.vertices, abi.putArray(abi.floats, positions, 'positions'));
    const vertices = triples(positions, 'positions');
    abi.writeWord(mesh + Mesh.vertexCount, vertices);
    if (indices === undefined) codec.IndexFormat.write(mesh + Mesh.indexFormat, 'none', 'indices');
    else abi.writeWord(mesh + Mesh.indices, abi.putArray(abi.wholes, indices, 'an index'));
    const corners = indices ?? { length: vertices };
    abi.writeWord(mesh + Mesh.triangleCount, triples(corners, indices ? 'indices' : 'vertices'));
    abi.check(abi.wasm.fwk_shape_create_mesh(mesh, at));
    return new Shape(abi.readWide(at));
  }

  /**
   * Terrain: `heights[z * columns + x]` is the height at (x * cell.x, z * cell.y). A cell whose
   * `holes[z * (columns - 1) + x]` is not 0 is left out.
   */
  static heightField(heights: ArrayLike<number>, columns: number, cell: Vec2, holes = new Uint8Array()): Shape {
    return new Shape(newShape.heightFieldWithHoles(heights, columns, cell, holes));
  }

  /** This closed mesh with an inside, for a trigger, water or a concave solid. */
  filled(): Shape {
    return new Shape(newShape.filled(this));
  }

  /** This shape, stretched or mirrored along its own axes. */
  scaled(scale: Vec3): Shape {
    return new Shape(newShape.scaled(this, scale));
  }
}

function triples({ length }: { length: number }, name: string): number {
  return length % 3 === 0 ? length / 3 : abi.refuse(`the number of ${name}`, length, 'a multiple of 3');
}
