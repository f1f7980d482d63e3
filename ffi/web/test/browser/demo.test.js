/* global demo */
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { click, frames, holdUntil, open, screenshot, serve, xdotool } from './support.js';

const url = `${await serve()}demo/`;

async function start(context, options) {
  const page = await open(context, url, options);
  await page.waitForFunction(() => window.demo?.controls.frame.grounded);
  return page;
}

/** Stands at `feet`, looking at `target`. */
async function visit(page, feet, target) {
  await page.evaluate(([[x, y, z], to]) => {
    demo.controls.player.teleport({ x, y, z });
    demo.controls.player.lookAlong({ x: to[0] - x, y: to[1] - y - demo.controls.player.character.getConfig().eyeHeight, z: to[2] - z });
  }, [feet, target]);
  await frames(page);
}

/** A floor of one triangle, 50 m up. */
function glb(change = () => {}) {
  const vertices = Buffer.from(new Float32Array([-9, 50, 9, 9, 50, 9, 0, 50, -9]).buffer);
  const model = {
    asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-9, 50, -9], max: [9, 50, 9] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }], buffers: [{ byteLength: 36 }],
  };
  change(model);
  const json = Buffer.from(JSON.stringify(model).padEnd(1024));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  return Buffer.concat([Buffer.from('glTF'), words(2, 1088, 1024), Buffer.from('JSON'), json, words(36), Buffer.from('BIN\0'), vertices]);
}

async function drop(page, name, bytes) {
  await page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, [name, [...bytes]]);
  await page.locator('#loading').waitFor({ state: 'hidden' });
  return page.locator('#message').textContent();
}

test('every exhibit works', async (context) => {
  const page = await start(context);
  await screenshot(page, 'menu');
  await click(page, '#play');
  await page.locator('#menu').waitFor({ state: 'hidden' });
  await screenshot(page, 'start');

  await visit(page, [-3.2, 0, 6.5], [-4.1, 1.2, 3.5]);
  xdotool('key', 'e');
  await page.waitForFunction(() => !demo.course.tower.board.hanoi.getInfo().solving);
  await screenshot(page, 'hanoi');

  const end = await page.evaluate(() => {
    const ball = demo.course.rope.getObjectsByProperty('isBone', true).at(-1);
    return ball.getWorldPosition(ball.position.clone()).toArray();
  });
  await visit(page, [3.6, 0, 7], end);
  xdotool('click', 1);
  await page.waitForFunction(() => demo.course.rope.isHeld);
  await visit(page, [3.6, 0, 7], [3, 0, 1.5]);
  await page.waitForFunction(() => demo.course.rope.getObjectsByProperty('isBone', true).at(-1).matrixWorld.elements[12] < 3.05);
  await screenshot(page, 'rope');

  xdotool('key', 'v');
  await page.waitForFunction(() => !demo.controls.frame.insideTarget);
  await visit(page, [-4, 0, -3.5], [-4, 1.5, -9]);
  await holdUntil(page, ['w', 'space'], () => demo.controls.frame.grounded && demo.controls.frame.model.position.y > 1.9);
  await visit(page, [-10.5, 0, 0], [-10.5, 1, -9]);
  await holdUntil(page, ['w'], () => demo.controls.frame.model.position.y > 0.9);
  await screenshot(page, 'stairs');
  await visit(page, [5.5, 0, -8.5], [5.5, 1.7, -12]);
  await holdUntil(page, ['w'], () => demo.controls.player.character.mode === 'ladder' && demo.controls.frame.model.position.y > 1);
  await screenshot(page, 'ladder');
  await visit(page, [12, 0, -2], [11, -2, -12]);
  await page.waitForFunction(() => demo.controls.player.character.mode === 'swim');
  await screenshot(page, 'pool');
});

test('a dropped model is walked, and a bad one is named as plain text', async (context) => {
  const page = await start(context);
  const requests = [];
  page.on('request', (request) => request.url().includes('other.bin') && requests.push(request.url()));
  const name = '<img src=x> &amp; $&.glb';
  assert.equal(await drop(page, name, Buffer.from('hello')), `${name} cannot be walked: it is not a binary glTF file`);
  assert.equal(await page.locator('#menu img').count(), 0);
  await screenshot(page, 'bad-file');
  const bad = [Buffer.alloc(0), glb().subarray(0, 500), glb((it) => (it.scenes[0].nodes = [])), glb((it) => (it.buffers[0].uri = `${url}other.bin`))];
  for (const bytes of bad) assert.match(await drop(page, 'bad.glb', bytes), /^bad.glb cannot be walked: ./);
  assert.deepEqual(requests, []);

  assert.equal(await drop(page, 'GOOD.GLB', glb()), '');
  await page.waitForFunction(() => demo.controls.frame.grounded && demo.controls.frame.model.position.y === 50);
  await page.click('#back');
  await page.waitForFunction(() => demo.controls.frame.model.position.y === 0);
});

test('on a phone, one thumb walks while the other looks', async (context) => {
  const page = await start(context, { viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true });
  await screenshot(page, 'phone-menu');
  await page.tap('#play');
  const debug = await page.context().newCDPSession(page);
  const touch = (type, ...points) => debug.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await touch('touchStart', [90, 580], [300, 300]);
  await touch('touchMove', [90, 520], [260, 300]);
  await page.waitForFunction(() => demo.controls.frame.model.position.z < 10 && demo.controls.player.controls.getLook().yaw > 0.1);
  assert.ok(await page.locator('.footwork-stick').isVisible());
  await screenshot(page, 'phone');
  await touch('touchEnd');
  await page.locator('.footwork-stick').waitFor({ state: 'detached' });
  await page.tap('[data-action=nextCamera]');
  await page.waitForFunction(() => !demo.controls.frame.insideTarget);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
