import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Camera, CameraMode, Chain, Controls, Hanoi, Joint, Path, Plan, Settings, Tween } from 'footwork';

import { TICK, box, floor, near, refuses, repeat, vec } from './support.js';

test('a ray finds a collider, or null', () => {
  const world = floor();
  const wall = box(world, vec(1, 1, 1), vec(0, 1, -5), { layers: 2 });
  const ray = { origin: vec(0, 1, 0), direction: vec(0, 0, -1), maxDistance: 10 };
  assert.equal(world.castRay(ray).collider, wall);
  near(world.castRay(ray).distance, 4);
  assert.equal(world.castRay(ray, { layers: ~2 }), null);
  assert.equal(world.castRay(ray, { ignore: [wall] }), null);
});

test('a camera keeps in front of a wall', () => {
  const [world, camera] = [floor(), new Camera({ modes: { órbita: CameraMode.create('orbit') } })];
  const depth = () => camera.update(world, { position: vec() }, TICK).position.z;
  assert.ok(depth() > 2);
  box(world, vec(9, 9, 0.5), vec(0, 0, 2));
  assert.ok(depth() < 1.5);
  assert.equal(camera.getModeName(), 'órbita');
  refuses(() => camera.setMode('chase'), 'invalidArgument', /chase/);
});

test('a chain reaches its target', () => {
  const joints = Array.from({ length: 4 }, () => Joint.create());
  Chain.layOut(joints, [0, 1, 2, 3].map((y) => vec(0, y)));
  assert.ok(Chain.reach(joints, vec(1, 1, 1)).reached);
  near(joints[3].position, vec(1, 1, 1), 0.005);
});

test('a tween travels a path by its length', () => {
  const [path, tween] = [Path.through([vec(), vec(3), vec(3, 1)], { kind: 'polyline' }), new Tween({ duration: 2, easing: 'linear' })];
  tween.advance(1);
  near(tween.along(path).position, vec(2));
});

test('a plan for 64 discs has its length and any move', () => {
  const plan = new Plan({ start: Array(64).fill(0), goal: Array(64).fill(2) });
  assert.equal(plan.getLength().moves, 2n ** 64n - 1n);
  assert.deepEqual(plan.getMoves(2n ** 63n - 1n, 1), [{ disc: 63, from: 0, to: 2 }]);
});

test('a board plays itself, and tells its listeners', () => {
  const [hanoi, heard] = [new Hanoi({ discs: 3, looping: false }), []];
  hanoi.on('landed', (event) => heard.push(event.kind));
  hanoi.on('solved', (event) => heard.push(event.kind));
  hanoi.watch();
  repeat(600, () => hanoi.advance(0.1));
  assert.deepEqual(heard, [...Array(7).fill('landed'), 'solved']);
});

test('the released settings file opens, and what is written reads back', () => {
  const [controls, camera, other] = [new Controls(), new Camera(), new Controls()];
  const sample = readFileSync(new URL('../../../../tests/samples/settings-v1.toml', import.meta.url), 'utf8');
  Settings.readTomlAvailable(controls, camera, sample);
  assert.notDeepEqual(controls.getConfig(), other.getConfig());
  controls.bind('jump', ['KeyJ']);
  Settings.readToml(other, camera, Settings.toToml(controls, camera));
  assert.deepEqual([other.getConfig(), other.getKeys('jump')], [controls.getConfig(), ['KeyJ']]);
  refuses(() => Settings.readToml(other, camera, '\n[look'), 'invalidArgument', /line 2/);
});
