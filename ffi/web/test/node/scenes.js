import { Bone, BoxGeometry, Group, Mesh } from 'three';

import { vec } from './support.js';

export function block(width, height, depth, x = 0, y = 0, z = 0) {
  const mesh = new Mesh(new BoxGeometry(width, height, depth));
  mesh.position.set(x, y, z);
  return mesh;
}

export const yard = (...meshes) => new Group().add(block(400, 1, 400, 0, -0.5), ...meshes);

/** Each is the child of the one before, at that offset. */
export function bones(...offsets) {
  const chain = offsets.map(() => new Bone());
  chain.forEach((bone, index) => {
    bone.position.copy(offsets[index]);
    chain[index - 1]?.add(bone);
  });
  return chain;
}

export function biped() {
  const [pelvis] = bones(vec(0, 0.9));
  const legs = [-0.15, 0.15].map((x) => {
    const [hip, knee, ankle] = bones(vec(x), vec(0, -0.4, -0.08), vec(0, -0.4, 0.08));
    pelvis.add(hip);
    return { hip, knee, ankle };
  });
  return { model: new Group().add(pelvis), pelvis, legs };
}
