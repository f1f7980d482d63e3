// Times a character's step beside Jolt, Rapier and three.js's Octree. Usage: node steps.js LEVEL.obj...
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

import { MathUtils, Triangle, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

import { Shape, World } from '../dist/index.js';
import { TICK, footwork, jolt, octree, rapier } from './engines.js';

const ENGINES = { footwork, jolt, rapier, octree };
const CHARACTERS = 100;
/** The engines take turns of this many ticks. The first turns warm the compiler up, and are not timed. */
const [TURN, WARM_TURNS, TURNS] = [20, 5, 30];

function load(path) {
  const meshes = new OBJLoader().parse(readFileSync(path, 'utf8')).children;
  const positions = Float32Array.from(meshes.flatMap((mesh) => [...mesh.geometry.attributes.position.array]));
  const bottom = positions.reduce((least, value, at) => (at % 3 === 1 ? Math.min(least, value) : least), Infinity) - 1;
  return { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, at) => at), bottom };
}

/** Places with room for a person, just above gentle ground and spread by its area. */
function standingSpots({ positions }) {
  const [world, floors, spots] = [new World(), [], []];
  world.add(Shape.mesh(positions));
  let total = 0;
  for (let at = 0; at < positions.length; at += 9) {
    const triangle = new Triangle(...[0, 3, 6].map((corner) => new Vector3().fromArray(positions, at + corner)));
    if (triangle.getNormal(new Vector3()).y > 0.8) floors.push({ triangle, upTo: (total += triangle.getArea()) });
  }
  for (let tries = 0; spots.length < CHARACTERS; tries++) {
    if (total === 0 || tries > 100 * CHARACTERS) throw new Error('the level has too little floor to stand on');
    const wanted = MathUtils.seededRandom() * total;
    const { a, b, c } = floors.find((floor) => floor.upTo >= wanted).triangle;
    const { x, y, z } = a.clone().lerp(b.clone().lerp(c, MathUtils.seededRandom()), Math.sqrt(MathUtils.seededRandom()));
    if (!world.overlaps({ start: { x, y: y + 0.45, z }, end: { x, y: y + 1.65, z }, radius: 0.35 })) spots.push({ x, y: y + 0.15, z });
  }
  return spots;
}

/** For each tick, each character's intent: a new heading about every second, and a jump at a quarter of the turns. */
function walks() {
  const walkers = Array.from({ length: CHARACTERS }, () => ({ yaw: 0, untilTurn: 0 }));
  return Array.from({ length: TURN * (WARM_TURNS + TURNS) }, () => walkers.map((walker) => {
    const turns = (walker.untilTurn -= TICK) <= 0;
    if (turns) Object.assign(walker, { yaw: 2 * Math.PI * MathUtils.seededRandom(), untilTurn: 0.4 + 1.2 * MathUtils.seededRandom() });
    return { movement: { x: 0, y: 1 }, yaw: walker.yaw, jump: turns && MathUtils.seededRandom() < 0.25 };
  }));
}

function race(level) {
  MathUtils.seededRandom(1);
  const [spots, intents] = [standingSpots(level), walks()];
  const runners = Object.values(ENGINES).map((make) => ({ engine: make(level, spots), micros: 0, metres: 0 }));
  for (let turn = 0; turn < WARM_TURNS + TURNS; turn++) {
    for (const runner of runners) {
      for (const tick of intents.slice(turn * TURN, (turn + 1) * TURN)) {
        const before = spots.map((_, index) => ({ ...runner.engine.feet(index) }));
        const start = performance.now();
        runner.engine.step(tick);
        if (turn >= WARM_TURNS) runner.micros += (1000 * (performance.now() - start)) / (TURNS * TURN * CHARACTERS);
        before.forEach((from, index) => {
          const { x, y, z } = runner.engine.feet(index);
          runner.metres += Math.hypot(x - from.x, z - from.z) / CHARACTERS;
          if (y < level.bottom) runner.engine.place(index, spots[index]);
        });
      }
    }
  }
  return runners;
}

const [names, paths] = [Object.keys(ENGINES), process.argv.slice(2)];
const row = (first, cells) => console.log(first.padEnd(16) + cells.map((cell) => cell.padStart(22)).join(''));
if (paths.length === 0) throw new Error('name at least one Wavefront file');
console.log('A character step at 5 m/s: µs (metres covered), and its time over Footwork\'s');
row('level', names);
const logs = names.map(() => 0);
for (const path of paths) {
  const laps = race(load(path));
  const ratios = laps.map((lap) => lap.micros / laps[0].micros);
  ratios.forEach((ratio, at) => (logs[at] += Math.log(ratio) / paths.length));
  row(basename(path), laps.map((lap, at) => `${lap.micros.toFixed(2)} (${lap.metres.toFixed(0)}) ${ratios[at].toFixed(1)}`));
}
row('geometric mean', logs.map((log) => Math.exp(log).toFixed(1)));
