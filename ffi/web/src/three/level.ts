import {
  type BufferAttribute, type BufferGeometry, type InstancedMesh, type InterleavedBufferAttribute, Matrix4, type Mesh,
  type Object3D,
} from 'three';

import { type ColliderId, FootworkError, World } from '../index.js';
import { Part } from './part.js';
import { type ColliderMarks, ShapeCache } from './shapes.js';

/** Any object, or what `GLTFLoader` gives. */
export type LevelSource = Object3D | { scene: Object3D };

/** The flags by which three.js tells its classes apart, across copies of the library too. */
type Flags = Partial<Record<'isMesh' | 'isCamera' | 'isSkinnedMesh' | 'isBatchedMesh' | 'isInstancedMesh' | 'isLineSegments2', boolean>>;

/** A mesh, as it was when its colliders were made. */
interface Entry {
  mesh: Mesh;
  marks: ColliderMarks;
  geometry: BufferGeometry;
  positions: unknown;
  version: number;
  parts: Part[];
  /** The last look that found it under the root. */
  seen: number;
}

const matrix = new Matrix4();

/**
 * A collider for each mesh under an object, visible or not, and for each instance. They follow as
 * meshes move, change, appear and go. Skinned meshes and a camera's children are left out.
 */
export class Level {
  readonly root: Object3D;
  readonly world: World;
  readonly #ownsWorld: boolean;
  readonly #byMesh = new Map<Object3D, Entry>();
  readonly #entries: Entry[] = [];
  readonly #shapes = new ShapeCache();
  #looks = 0;
  #isDisposed = false;

  /** @param world Where the colliders go. By default a new one, which the level disposes. */
  constructor(source: LevelSource, world?: World) {
    this.root = 'isObject3D' in source ? source : source.scene;
    this.world = world ?? new World();
    this.#ownsWorld = world === undefined;
    try {
      this.look();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Whether it has no mesh, as while a model loads. */
  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  /**
   * Brings the colliders up to date. Call it once a tick, before characters step: what has moved
   * carries and pushes them. `PointerLockControls` does this for its own level.
   */
  update(): void {
    this.look();
    this.move(1);
  }

  /** Says that `object` has been put somewhere else, so that it carries and pushes nobody. */
  teleport(object: Object3D): void {
    object.traverse((child) => this.#byMesh.get(child)?.parts.forEach((part) => (part.jumps = true)));
  }

  /** What a collider belongs to. */
  objectOf(collider: ColliderId): { mesh: Mesh; instanceId: number | undefined } | undefined {
    const part = this.#entries.flatMap((entry) => entry.parts).find((it) => it.collider === collider);
    return part && { mesh: part.mesh, instanceId: part.instanceId };
  }

  colliderOf(mesh: Object3D, instanceId = 0): ColliderId | undefined {
    return this.#byMesh.get(mesh)?.parts[instanceId]?.collider;
  }

  /** Takes its colliders out of the world. */
  dispose(): void {
    this.#isDisposed = true;
    this.#looks++;
    this.#dropUnseen();
    if (this.#ownsWorld) this.world.dispose();
  }

  /** @internal */
  look(): void {
    if (this.#isDisposed) throw new FootworkError('invalidId', 'this Level has been disposed');
    this.#looks++;
    this.root.updateWorldMatrix(true, true);
    try {
      this.#visit(this.root);
    } finally {
      this.#shapes.clear();
    }
    this.#dropUnseen();
  }

  /** @internal */
  move(fraction: number): void {
    for (let index = 0; index < this.#entries.length; index++) {
      const { parts } = this.#entries[index];
      for (let at = 0; at < parts.length; at++) if (parts[at].isMoving) parts[at].move(fraction);
    }
  }

  #visit(object: Object3D & Flags): void {
    if (object.isCamera || object.userData.footwork === false) return;
    if (object.isMesh && !object.isSkinnedMesh && !object.isLineSegments2) {
      try {
        this.#follow(this.#entryOf(object as Mesh));
      } catch (error) {
        if (!(error instanceof FootworkError)) throw error;
        throw new FootworkError(error.status, `the mesh '${object.name}': ${error.message}`);
      }
    }
    for (let index = 0; index < object.children.length; index++) this.#visit(object.children[index]);
  }

  #entryOf(mesh: Mesh & Flags): Entry {
    const { geometry } = mesh;
    const positions = geometry.attributes.position;
    const version = versionOf(positions) + versionOf(geometry.index);
    let entry = this.#byMesh.get(mesh);
    if (entry === undefined) {
      if (mesh.isBatchedMesh) {
        throw new FootworkError('invalidArgument', 'a BatchedMesh has no collider; set its userData.footwork to false');
      }
      entry = { mesh, marks: marksOf(mesh), geometry, positions, version, parts: [], seen: 0 };
      this.#byMesh.set(mesh, entry);
      this.#entries.push(entry);
    } else if (entry.geometry !== geometry || entry.positions !== positions || entry.version !== version) {
      Object.assign(entry, { geometry, positions, version });
      entry.parts.splice(0).forEach((part) => part.remove());
    }
    entry.seen = this.#looks;
    return entry;
  }

  #follow({ mesh, parts, geometry, marks }: Entry): void {
    const instanced = (mesh as Flags).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
    const count = instanced?.count ?? 1;
    while (parts.length > count) parts.pop()?.remove();
    for (let index = 0; index < count; index++) {
      parts[index] ??= new Part(this.world, mesh, instanced && index);
      instanced?.getMatrixAt(index, matrix);
      parts[index].look(instanced ? matrix.premultiply(mesh.matrixWorld) : mesh.matrixWorld, geometry, marks, this.#shapes);
      parts[index].jumps = false;
    }
  }

  #dropUnseen(): void {
    for (let index = this.#entries.length - 1; index >= 0; index--) {
      const { mesh, parts, seen } = this.#entries[index];
      if (seen === this.#looks) continue;
      parts.forEach((part) => part.remove());
      this.#byMesh.delete(mesh);
      this.#entries.splice(index, 1);
    }
  }
}

function versionOf(attribute: BufferAttribute | InterleavedBufferAttribute | null | undefined): number {
  return !attribute ? 0 : 'data' in attribute ? attribute.data.version : attribute.version;
}

/** A child's marks override its parents'. */
function marksOf(object: Object3D | null): ColliderMarks {
  return object === null ? {} : { ...marksOf(object.parent), ...object.userData.footwork };
}
