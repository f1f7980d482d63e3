import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';

import { Camera, Character, Chain, Hanoi, Joint, Player } from 'footwork';
import { BoneChain, CameraRig, FootPlacement, HanoiBoard, Level, PointerLockControls } from 'footwork/three';
import { PerspectiveCamera } from 'three';

import { biped, block, bones, yard } from './scenes.js';
import { TICK, floor, repeat, vec } from './support.js';

const FRAMES = 500;
/** V8 boxes a float that is passed to a call which it has not inlined. An object or a bigint is larger. */
const BOXED_FLOAT = 16;
const young = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/** The bytes that a frame leaves, once the engine has compiled it. Until then, it boxes every number. */
function garbageOf(frame) {
  const measure = (body) => {
    const before = young();
    repeat(FRAMES, body);
    return young() - before;
  };
  const rounds = Array.from({ length: 100 }, () => measure(frame)).filter((bytes) => bytes >= 0);
  return Math.round((Math.min(...rounds) - measure(() => {})) / FRAMES);
}

const FRAMES_OF = {
  'a step with a listener'() {
    const [world, character] = [floor(), new Character()];
    const intent = { movement: { x: 0.5, y: 0.5 }, jump: true };
    character.on('landed', () => {});
    return () => character.step(world, intent, TICK) ?? character.feet;
  },
  "a game's own movement"() {
    const [world, character, intent, delta] = [floor(), new Character(), {}, vec(0.01)];
    let moved;
    const movement = (mover) => void (moved = mover.moveOnGround(delta, moved));
    return () => character.step(world, intent, TICK, movement);
  },
  'a player'() {
    const [world, player, hooks] = [floor(), new Player(), { beforeTick() {}, beforeStep() {} }];
    return () => player.frame(world, TICK, hooks);
  },
  'a camera, a ray, a chain and a board'() {
    const [world, camera, hanoi, joints] = [floor(), new Camera(), new Hanoi(), [Joint.create(), Joint.create()]];
    const [target, ray] = [{ position: vec(0.5, 0.5) }, { origin: vec(0, 1.5), direction: vec(0, -1), maxDistance: 2 }];
    let view, hit, solution;
    Chain.layOut(joints, [vec(), vec(1)]);
    return () => {
      view = camera.update(world, target, TICK, view);
      hit = world.castRay(ray, undefined, hit);
      solution = Chain.reach(joints, target.position, undefined, undefined, solution);
      hanoi.advance(TICK);
    };
  },
  'a rollback'() {
    const [world, character, intent] = [floor(), new Character(), {}];
    const [saved, checkpoint] = [character.save(), world.checkpoint()];
    return () => {
      character.save(saved);
      character.step(world, intent, TICK);
      world.rewind(checkpoint);
      character.restore(saved);
    };
  },
  'the controls on a moving mesh'() {
    const deck = block(4, 1, 4, 0, 0.5);
    const controls = new PointerLockControls(new PerspectiveCamera(), null, { level: yard(deck), character: { feet: vec(0, 1) } });
    return () => {
      deck.position.x += 0.001;
      controls.update(TICK);
    };
  },
  'a rig, bones, feet and the board'() {
    const [{ world }, body, board, target] = [new Level(yard()), biped(), new HanoiBoard(), vec(0.5, 1.2)];
    const [rig, feet] = [new CameraRig(new PerspectiveCamera(), { world }), new FootPlacement({ world, ...body })];
    const arm = new BoneChain(bones(vec(), vec(0, 1), vec(0, 1)));
    return () => {
      rig.track(body.model, TICK);
      feet.update(TICK);
      arm.twoBone(target);
      board.update(TICK);
    };
  },
};

for (const [name, make] of Object.entries(FRAMES_OF)) {
  test(`${name} makes no object in a frame`, () => {
    const bytes = garbageOf(make());
    assert.ok(bytes <= BOXED_FLOAT, `${bytes} bytes a frame`);
  });
}
