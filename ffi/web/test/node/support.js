import assert from 'node:assert/strict';

import { FootworkError, Shape, World } from 'footwork';

export const TICK = 1 / 60;
export const FORWARD = { movement: { x: 0, y: 1 } };
export const NO_TURN = { x: 0, y: 0, z: 0, w: 1 };

export const vec = (x = 0, y = 0, z = 0) => ({ x, y, z });
export const box = (world, half, position, options) => world.add(Shape.cuboid(half), { position, ...options });

export function floor() {
  const world = new World();
  world.add(Shape.plane());
  return world;
}

export function repeat(count, body) {
  for (let index = 0; index < count; index++) body(index);
}

export function near(actual, expected, tolerance = 1e-3) {
  const gaps = typeof expected === 'number' ? [actual - expected] : Object.keys(expected).map((key) => actual[key] - expected[key]);
  assert.ok(Math.hypot(...gaps) <= tolerance, `${JSON.stringify(actual)} is not near ${JSON.stringify(expected)}`);
}

export function refuses(call, status, words) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof FootworkError, error);
    assert.match(error.message, words);
    assert.equal(error.status, status);
    return true;
  });
}
