import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Character, Intent, Player, World } from 'footwork';

import { FORWARD, NO_TURN, TICK, box, floor, near, refuses, repeat, vec } from './support.js';

test('it climbs stairs, and tells its listeners', () => {
  const [world, character, heard] = [floor(), new Character(), []];
  repeat(4, (step) => box(world, vec(2, 0.1 * (step + 1), 20), vec(0, 0.1 * (step + 1), -21 - 0.4 * step)));
  const stop = character.on('stepped', (event) => heard.push(event.height));
  character.on('landed', (event) => heard.push(event.kind));
  repeat(90, () => character.step(world, FORWARD, TICK));
  near(character.feet.y, 0.8);
  assert.ok(heard.some((height) => Math.abs(height - 0.2) < 0.05), String(heard));
  stop();
  heard.length = 0;
  repeat(90, (tick) => character.step(world, { jump: tick === 0, jumpHeld: true }, TICK));
  assert.deepEqual(heard, ['landed']);
});

test('it mantles, climbs a ladder and swims', () => {
  const modesAt = (material, position, intent) => {
    const [world, modes] = [floor(), []];
    const character = new Character({ mantleHeight: 1.5, climbSpeed: 2, swimSpeed: 2 });
    box(world, vec(2, 1, 0.5), position, { material });
    character.on('modeChanged', (event) => modes.push(event.toMode));
    repeat(60, (tick) => character.step(world, { ...FORWARD, ...intent(tick) }, TICK));
    return modes[0];
  };
  assert.equal(modesAt({}, vec(0, 1, -1), (tick) => ({ jump: tick === 3, jumpHeld: true })), 'mantle');
  assert.equal(modesAt({ volume: 'ladder' }, vec(0, 1, -1), () => ({})), 'ladder');
  assert.equal(modesAt({ volume: 'water' }, vec(0, 1, 0), () => ({})), 'swim');
});

test("a game's own movement rides a platform, keeps its data and rolls back", () => {
  const [world, character] = [new World(), new Character()];
  const deck = box(world, vec(9, 0.5, 9), vec(0, -0.5, 0));
  const data = new Uint8Array(1);
  const creep = (mover, intent, dt) => {
    mover.getData(data);
    data[0]++;
    mover.setData(data);
    mover.moveOnGround(vec(0, 0, -intent.movement.y * dt));
  };
  const play = (first) => repeat(30, (tick) => {
    world.moveTo(deck, { position: vec(2 * (first + tick) * TICK, -0.5, 0), rotation: NO_TURN });
    character.step(world, FORWARD, TICK, creep);
  });
  character.settle(world);
  play(1);
  const [checkpoint, saved] = [world.checkpoint(), character.save()];
  play(31);
  const checksum = character.getChecksum();
  near(character.feet, vec(2, 0, -1));
  world.rewind(checkpoint);
  character.restore(saved);
  play(31);
  assert.equal(character.getChecksum(), checksum);
  assert.equal(data[0], 60);
});

test('a movement that throws leaves the character as it was', () => {
  const [world, character] = [floor(), new Character()];
  const before = character.save();
  let kept;
  const movement = (mover) => {
    (kept = mover).moveInAir(vec(1, 1, 1));
    throw new RangeError('mine');
  };
  assert.throws(() => character.step(world, {}, TICK, movement), RangeError);
  assert.deepEqual(character.save(), before);
  refuses(() => kept.getInfo(), 'invalidId', /only while its movement runs/);
  refuses(() => character.step(world, {}, TICK, () => character.feet), 'busy', /character/);
  character.step(world, FORWARD, TICK);
});

test('a timed move and root motion go as far as they say', () => {
  const [world, character] = [floor(), new Character()];
  character.settle(world);
  character.setRootMotion({ displacement: vec(0.05) });
  character.step(world, {}, TICK);
  near(character.feet.x, 0.05);
  character.startMove({ displacement: vec(3), duration: 0.25 });
  repeat(15, () => character.step(world, {}, TICK));
  near(character.feet.x, 3.05, 0.01);
});

test('a crowd keeps apart', () => {
  const world = floor();
  const crowd = [-2, 2].map((z) => new Character({ feet: vec(0, 0, z) }));
  const intents = [{ ...FORWARD, yaw: Math.PI }, FORWARD];
  crowd.forEach((it) => it.addBody(world));
  repeat(40, () => {
    Character.stepMany(crowd, world, intents, TICK);
    Character.updateBodies(crowd, world);
  });
  const [a, b] = crowd.map((it) => it.feet);
  near(Math.hypot(a.x - b.x, a.z - b.z), 0.6, 0.03);
});

test('a packed intent and a delta cross to another machine', () => {
  const [world, here, there] = [floor(), new Character(), new Character()];
  const base = here.save();
  here.step(world, Intent.unpack(Intent.pack(FORWARD)).intent, TICK);
  there.restoreDelta(base, here.saveDelta(base));
  assert.ok(there.feet.z < 0);
  assert.equal(there.getChecksum(), here.getChecksum());
});

test("a player's frame runs the hooks in each tick", () => {
  const [world, player, calls] = [floor(), new Player({ controls: { requireLock: false } }), []];
  const hooks = {
    beforeTick: () => calls.push('tick'),
    beforeStep: (intent) => {
      calls.push(intent.movement.y);
      intent.movement = { x: 1, y: 0 };
    },
  };
  player.controls.key('KeyW', true);
  assert.equal(player.frame(world, 2.5 * TICK, hooks).ticks, 2);
  assert.deepEqual(calls, ['tick', 1, 'tick', 1]);
  assert.ok(player.character.feet.x > 0 && player.character.feet.z === 0);
  assert.throws(() => player.frame(world, TICK, { beforeTick: () => assert.fail('mine') }), /mine/);
  assert.equal(player.frame(world, TICK).ticks, 1);
});
