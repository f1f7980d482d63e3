import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import {
  Camera, Character, Clock, Controls, Correction, Hanoi, Locomotion, Path, Plan, Player, Remote, Shape, Tween, World,
} from 'footwork';

import { FORWARD, TICK, floor, near, refuses, vec } from './support.js';

test('what a page needs to walk is at most 400 kB gzipped', () => {
  const bytes = gzipSync(readFileSync(new URL('../../dist/footwork.wasm', import.meta.url))).length;
  assert.ok(bytes <= 400_000, `${bytes} bytes`);
});

test('every kind of object throws once it is disposed, and can be disposed twice', () => {
  const uses = [
    [new World(), (it) => it.getColliders()],
    [Shape.sphere(1), (it) => floor().add(it)],
    [new Character(), (it) => it.feet],
    [new Controls(), (it) => it.getLook()],
    [new Camera(), (it) => it.getView()],
    [new Player(), (it) => it.frame(floor(), TICK)],
    [new Clock(), (it) => it.advance(1)],
    [Path.through([vec(), vec(1)]), (it) => it.getLength()],
    [new Tween(), (it) => it.advance(1)],
    [new Plan({ start: [0], goal: [1] }), (it) => it.getLength()],
    [new Hanoi(), (it) => it.advance(1)],
    [new Locomotion(), (it) => it.getInfo()],
    [new Correction(), (it) => it.clear()],
    [new Remote(), (it) => it.clear()],
  ];
  for (const [object, use] of uses) {
    use(object);
    object.dispose();
    object.dispose();
    refuses(() => use(object), 'invalidId', new RegExp(`this ${object.constructor.name} has been disposed`));
  }
});

test('a player disposes the parts that it made, and no others', () => {
  const character = new Character();
  const player = new Player({ character });
  player.dispose();
  assert.deepEqual([character, player.controls, player.camera].map((it) => it.isDisposed), [false, true, true]);
});

test('a disposed character takes its body out of the world', () => {
  const [world, character] = [new World(), new Character()];
  character.addBody(world);
  character.dispose();
  assert.deepEqual(world.getColliders(), []);
});

test('bad input is named, and changes nothing', () => {
  const [world, character] = [floor(), new Character()];
  character.step(world, FORWARD, TICK);
  const before = character.save();
  const cases = [
    [() => new Character({ radius: -1 }), 'invalidArgument', /radius is -1/],
    [() => new Character({ raduis: 1 }), 'invalidArgument', /no field 'raduis'/],
    [() => character.step(world, FORWARD, NaN), 'notFinite', /dt/],
    [() => character.step(world, FORWARD), 'notFinite', /dt/],
    [() => character.step(world, { movement: { x: 1 } }, TICK), 'notFinite', /movement/],
    [() => character.step(world, null, TICK), 'invalidArgument', /intent is null/],
    [() => character.step(undefined, FORWARD, TICK), 'invalidArgument', /world is undefined/],
    [() => character.step(character, FORWARD, TICK), 'invalidId', /world id is of another kind/],
    [() => character.setMode('run'), 'invalidArgument', /'run', but must be one of walk, fly/],
    [() => character.setConfig({ airJumps: 1.5 }), 'invalidArgument', /airJumps is 1.5/],
    [() => character.restore(before.subarray(0, 9)), 'invalidArgument', /snapshot|bytes/],
    [() => character.on('landing', () => {}), 'invalidArgument', /'landing'/],
    [() => world.remove(1), 'invalidArgument', /collider is 1, but must be a bigint/],
    [() => Shape.mesh([0, 0, 0, 1, 0, 0, 0, 0, 1], [0, 1, 3]), 'invalidArgument', /is 3, but must be below 3/],
    [() => Shape.mesh([0, 0, 0, 1]), 'invalidArgument', /multiple of 3/],
    [() => Shape.mesh({ length: 3e9 }), 'outOfMemory', /no room/],
  ];
  for (const [call, status, words] of cases) refuses(call, status, words);
  assert.deepEqual(character.save(), before);
});

test('results and objects outlive the growth of the memory', () => {
  const [world, character] = [floor(), new Character({ feet: vec(1, 0, 2) })];
  const [feet, saved] = [character.feet, character.save()];
  const copy = [...saved];
  Shape.heightField(new Float32Array(4_000_000), 2000, { x: 1, y: 1 }).dispose();
  near(feet, vec(1, 0, 2));
  assert.deepEqual([...saved], copy);
  character.step(world, {}, TICK);
  near(character.feet, vec(1, 0, 2));
});

test('the memory can grow inside a callback', () => {
  const [world, player] = [floor(), new Player()];
  const beforeTick = () => Shape.heightField(new Float32Array(16_000_000), 4000, { x: 1, y: 1 }).dispose();
  near(player.frame(world, 1.5 * TICK, { beforeTick }).camera.position, { y: player.character.eye.y });
});

test('a list that is longer than the first guess comes back whole', () => {
  const [world, shape] = [new World(), Shape.sphere(1)];
  const added = Array.from({ length: 1000 }, (_, x) => world.add(shape, { position: vec(3 * x) }));
  assert.deepEqual(new Set(world.getColliders()), new Set(added));
});
