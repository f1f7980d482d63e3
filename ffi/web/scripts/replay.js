// Makes the calls that `replay --script` lists, and prints the trace. docs/replay.md gives the format.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { Character, FootworkError, Shape, World } from '../dist/index.js';

/** @param {number[]} parts */
const vec3 = ([x, y, z]) => ({ x, y, z });
/** @param {{ position: number[], rotation: number[] }} pose */
const toPose = ({ position, rotation }) => ({ position: vec3(position), rotation: { ...vec3(rotation), w: rotation[3] } });
/** @param {string} name */
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const SHAPES = {
  cuboid: (shape) => Shape.cuboid(vec3(shape.half_extents)),
  sphere: (shape) => Shape.sphere(shape.radius),
  mesh: (shape) => Shape.mesh(shape.positions, shape.indices),
  convex_hull: (shape) => Shape.convexHull(shape.positions),
  height_field: (shape) => Shape.heightField(shape.heights, shape.columns, { x: shape.cell, y: shape.cell }),
};

/** The part of the scenario that is being used, for a refusal to name. */
let field = '';

/** Sets the scene, and returns a function that plays a tick. */
function begin(scene) {
  const world = new World();
  const colliders = scene.colliders.map(({ name, shape, pose, grip, belt, one_way: oneWay, volume }) => {
    field = name;
    return world.add(SHAPES[shape.kind](shape), { ...toPose(pose), material: { grip, belt: vec3(belt), oneWay, volume } });
  });
  field = 'character';
  const config = Object.fromEntries(Object.entries(scene.character).map(([name, value]) => [camel(name), value]));
  const character = new Character({ ...config, feet: vec3(scene.feet) });
  character.settle(world);

  return ({ moves, root_motion: rootMotion, movement: [x, y], jump_held: jumpHeld, ...intent }) => {
    for (const [index, pose] of moves) {
      field = scene.colliders[index].name;
      world.moveTo(colliders[index], toPose(pose));
    }
    field = 'character';
    if (rootMotion !== null) character.setRootMotion({ displacement: vec3(rootMotion) });
    character.step(world, { ...intent, movement: { x, y }, jumpHeld }, scene.dt);
    const { feet, eye, grounded, height } = character.getInfo();
    return { feet: Object.values(feet), eye: Object.values(eye), grounded, height };
  };
}

const manifest = join(import.meta.dirname, '../../../tests/Cargo.toml');
const command = ['run', '--quiet', '--manifest-path', manifest, '--bin', 'replay', '--', '--script'];
const reader = spawn('cargo', [...command, ...process.argv.slice(2)], { stdio: ['ignore', 'pipe', 'inherit'] });
const ended = once(reader, 'exit');
// Whatever reads the trace, such as `head`, may have all that it wants.
process.stdout.on('error', (error) => process.exit(error.code === 'EPIPE' ? 0 : 2));
try {
  let play;
  for await (const line of createInterface({ input: reader.stdout })) {
    // A number that overflowed is written as null.
    const call = JSON.parse(line, (key, value) => value ?? (key === 'root_motion' ? null : NaN));
    if (play === undefined) play = begin(call);
    else console.log(JSON.stringify(play(call)));
  }
  process.exitCode = (await ended)[0] ?? 2;
} catch (error) {
  if (!(error instanceof FootworkError)) throw error;
  reader.kill();
  console.error(`replay: ${field}: ${error.message}`);
  process.exitCode = 2;
}
