import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CameraMode, Character } from 'footwork';
import { BoneChain, CameraRig, FootPlacement, HanoiBoard, Level, PointerLockControls } from 'footwork/three';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Object3D, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { PointerLockControls as Original } from 'three/addons/controls/PointerLockControls.js';

import { biped, block, bones, yard } from './scenes.js';
import { TICK, near, refuses, repeat, vec } from './support.js';

const heightAt = (level, x, z) => level.world.groundHeight(vec(x, 50, z), 100);
const placeOf = (object) => object.getWorldPosition(new Vector3());

test('colliders follow meshes as they move, stretch, appear and go', () => {
  const [root, parent, mesh] = [new Group(), new Group(), block(1, 1, 1)];
  const level = new Level({ scene: root.add(parent) });
  const after = (change) => (change(), level.update(), heightAt(level, 0, 0));
  assert.equal(heightAt(level, 0, 0), null);
  near(after(() => parent.add(mesh)), 0.5);
  near(after(() => (parent.position.y = 2)), 2.5);
  near(after(() => parent.scale.set(-1, 3, 1)), 3.5);
  near(after(() => (mesh.rotation.z = Math.PI / 4)), 2 + 3 * Math.SQRT1_2);
  near(after(() => mesh.geometry.scale(2, 2, 2)), 2 + 3 * Math.SQRT2);
  assert.equal(level.objectOf(level.colliderOf(mesh)).mesh, mesh);
  assert.equal(after(() => parent.scale.setScalar(0)), null);
  assert.notEqual(after(() => parent.scale.setScalar(1)), null);
  assert.equal(after(() => (parent.userData.footwork = false)), null);
  level.dispose();
  refuses(() => level.update(), 'invalidId', /Level has been disposed/);
});

test('each instance has a collider', () => {
  const crates = new InstancedMesh(new BoxGeometry(), undefined, 3);
  repeat(3, (index) => crates.setMatrixAt(index, new Matrix4().makeScale(1, index + 1, 1).setPosition(2 * index, 0, 0)));
  const level = new Level(crates);
  assert.deepEqual([0, 2, 4].map((x) => heightAt(level, x, 0).toFixed(3)), ['0.500', '1.000', '1.500']);
  crates.setMatrixAt(0, new Matrix4().setPosition(0, 5, 0));
  crates.count = 2;
  level.update();
  near(heightAt(level, 0, 0), 5.5);
  assert.equal(heightAt(level, 4, 0), null);
});

test('a bad mesh is named, and the last level stays', () => {
  const controls = new PointerLockControls(new PerspectiveCamera(), null, { level: yard() });
  const bad = Object.assign(block(1, 1, 1), { name: 'statue' });
  bad.geometry.attributes.position.setX(0, NaN);
  refuses(() => controls.setLevel(new Group().add(block(1, 1, 1), bad)), 'notFinite', /the mesh 'statue'/);
  assert.equal(controls.world.getColliders().length, 1);
});

test('marks make water', () => {
  const pool = block(9, 4, 9, 0, 2);
  pool.userData.footwork = { material: { volume: 'water' } };
  const [level, character] = [new Level(yard(pool)), new Character({ swimSpeed: 2 })];
  repeat(10, () => character.step(level.world, {}, TICK));
  assert.equal(character.mode, 'swim');
});

test("the controls have every member of three.js's", () => {
  const [theirs, ours] = [new Original(new PerspectiveCamera()), new PointerLockControls(new PerspectiveCamera())];
  const names = [...Object.keys(theirs), ...Object.getOwnPropertyNames(Original.prototype)];
  for (const name of names.filter((it) => !it.startsWith('_'))) {
    assert.equal(typeof ours[name], typeof theirs[name], name);
    if (typeof ours[name] !== 'function' && name !== 'object') assert.deepEqual(ours[name], theirs[name], name);
  }
});

test("the page's own moves collide, and its own placing of the camera is kept", () => {
  const camera = new PerspectiveCamera();
  camera.position.set(0, 1.7, 0);
  const controls = new PointerLockControls(camera, null, { level: yard(block(9, 9, 1, 0, 0, -3)) });
  repeat(60, () => {
    controls.moveForward(0.1);
    controls.update(TICK);
  });
  near(camera.position, { x: 0, z: -2.2 }, 0.02);
  camera.position.set(5, 3, 5);
  camera.lookAt(6, 3, 5);
  repeat(90, () => controls.update(TICK));
  near(camera.position, vec(5, controls.player.character.getConfig().eyeHeight, 5), 0.01);
  near(controls.getDirection(new Vector3()), vec(1));
});

test('a mesh that the page moves once a frame carries the player smoothly, at any frame rate', () => {
  for (const hz of [30, 144]) {
    const [camera, deck] = [new PerspectiveCamera(), block(4, 1, 4, 0, -0.5)];
    const controls = new PointerLockControls(camera, null, { level: deck, character: { feet: vec() } });
    repeat(2 * hz, (frame) => {
      const before = camera.position.x;
      deck.position.x += 3 / hz;
      controls.update(1 / hz);
      if (frame > hz / 2) near((camera.position.x - before) * hz, 3, 0.02);
    });
    near(camera.position.x, 6, 0.15);
  }
});

test('a rig drives a camera, and keeps it out of walls', () => {
  const [camera, followed, level] = [new PerspectiveCamera(60), new Object3D(), new Level(yard(block(9, 9, 1, 4, 0, 2)))];
  const rig = new CameraRig(camera, { world: level.world, modes: { orbit: CameraMode.create('orbit') } });
  followed.position.x = 4;
  repeat(60, () => rig.track(followed, TICK));
  near(camera.position.x, 4);
  near(camera.fov, 60);
  assert.ok(camera.position.z > 0.5 && camera.position.z < 1.5, String(camera.position.z));
});

test('bones reach a target under a scaled and turned parent', () => {
  const [model, chain] = [new Group(), bones(vec(), vec(0, 100), vec(0, 100))];
  model.add(chain[0]).scale.setScalar(0.01);
  model.rotation.x = 1;
  const arm = new BoneChain(chain);
  for (const solver of ['twoBone', 'reach', 'drag']) {
    const target = vec(1, 0.2 * solver.length, 0.5);
    assert.ok(arm[solver](target).reached, solver);
    near(placeOf(chain[2]), target, 0.005);
  }
  refuses(() => new BoneChain([chain[0], chain[2]]), 'invalidArgument', /not a child/);
});

test('feet meet uneven ground, with no animation to reset them', () => {
  const [level, body] = [new Level(yard(block(1, 0.2, 1, 0.5, 0.1))), biped()];
  body.model.position.y = 0.2;
  const feet = new FootPlacement({ world: level.world, ...body, ankleHeight: 0.1 });
  repeat(120, () => feet.update(TICK));
  assert.deepEqual(body.legs.map((leg) => placeOf(leg.ankle).y.toFixed(2)), ['0.10', '0.30']);
});

test('the board has its meshes, and is played with a raycaster', () => {
  const board = new HanoiBoard({ discs: 3 });
  board.position.x = 100;
  board.hanoi.takeOver();
  const at = (peg) => new Raycaster(placeOf(board.pegs[peg]).add(vec(0, 0.01, 5)), new Vector3(0, 0, -1));
  assert.deepEqual([board.pick(at(0)), board.pick(at(2))], ['selected', 'moved']);
  repeat(300, () => board.update(TICK));
  near(board.discs[0].position.x, board.pegs[2].position.x);
  board.dispose();
  assert.ok(board.hanoi.isDisposed);
});
