// A visitor's own level.
import type { Character, World } from 'footwork';
import { Box3, LoadingManager, type Material, Mesh, type Object3D, Texture, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const MAX_BYTES = 256 * 2 ** 20;
const SPOTS_TO_TRY = 400;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** `onProgress` is given the share that has been read. */
export async function loadModel(file: File, onProgress: (share: number) => void): Promise<Object3D> {
  if (file.size > MAX_BYTES) throw new Error('it is over 256 MB');
  if ((await file.slice(0, 4).text()) !== 'glTF') throw new Error('it is not a binary glTF file');
  // A file must not make the page fetch anything else.
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : 'data:,'));
  const url = URL.createObjectURL(file);
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
    const { scene } = await loader.loadAsync(url, ({ loaded }) => onProgress(loaded / file.size));
    if (scene === undefined || new Box3().setFromObject(scene).isEmpty()) throw new Error('it has no mesh to walk on');
    scene.traverse((object) => (object.castShadow = object.receiveShadow = true));
    return scene;
  } finally {
    URL.revokeObjectURL(url);
  }
}

export function disposeModel(model: Object3D): void {
  model.removeFromParent().traverse((object) => {
    if (!(object instanceof Mesh)) return;
    object.geometry.dispose();
    for (const material of [object.material].flat() as Material[]) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}

/** A floor with room to stand, tried in a spiral from the model's origin. A low floor comes before a roof. */
export function findStart(bounds: Box3, world: World, character: Character): Vector3 | undefined {
  const { radius, height } = character.getConfig();
  const [centre, size] = [bounds.clampPoint(new Vector3(), new Vector3()), bounds.getSize(new Vector3())];
  for (let tried = 0; tried < SPOTS_TO_TRY; tried++) {
    const spot = new Vector3().setFromCylindricalCoords((tried / SPOTS_TO_TRY) * Math.hypot(size.x, size.z), tried * GOLDEN_ANGLE, 0).add(centre);
    const above = (rise: number): Vector3 => spot.clone().setY(spot.y + rise);
    for (const from of [height, size.y + height]) {
      const floor = world.groundHeight(spot.setY(centre.y + from), 2 * (size.y + height));
      if (floor === null) continue;
      spot.y = floor;
      if (!world.overlaps({ start: above(1.5 * radius), end: above(height - radius), radius })) return spot;
    }
  }
  return undefined;
}
