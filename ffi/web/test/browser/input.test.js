/* global camera, controls, footwork, heard, make */
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { click, frames, holdUntil, open, serve, xdotool } from './support.js';

const url = `${await serve()}test/browser/page.html`;
/** Chromium refuses a lock for a little over a second after Escape. */
const COOL_DOWN = 2000;

async function start(context, options) {
  const page = await open(context, url, options);
  await page.waitForFunction(() => window.controls?.frame.grounded);
  return page;
}

async function lock(page) {
  await click(page, 'canvas');
  await page.waitForFunction(() => controls.isLocked);
  // The first motion is dropped if it comes at once.
  await page.waitForTimeout(300);
}

const isStill = () => Math.hypot(controls.frame.velocity.x, controls.frame.velocity.z) < 0.01;

test('a click locks, the mouse turns, W walks, Escape frees, and a refusal is survived', async (context) => {
  const page = await start(context);
  await lock(page);

  xdotool('mousemove_relative', 100, 0);
  await page.waitForFunction(() => camera.rotation.y !== 0);
  assert.equal((await page.evaluate(() => camera.rotation.y)).toFixed(5), '-0.20000');

  await holdUntil(page, ['w'], () => camera.position.z < -2);
  const { x, z } = await page.evaluate(() => ({ ...camera.position }));
  assert.equal(Math.atan2(x, -z).toFixed(3), '0.200');

  // The key is still down when the lock ends, and the page is never told of Escape.
  xdotool('keydown', 'w', 'key', 'Escape');
  await page.waitForFunction(() => !controls.isLocked && document.pointerLockElement === null);
  await click(page, 'canvas');
  await page.waitForFunction(() => heard.includes('lockrefused'));
  await page.waitForFunction(isStill);
  xdotool('keyup', 'w');

  await page.waitForTimeout(COOL_DOWN);
  await lock(page);
  assert.deepEqual(await page.evaluate(() => heard), ['lock', 'unlock', 'lockrefused', 'lock']);
});

test('raw motion that the system lacks falls back to a plain lock', async (context) => {
  const page = await start(context);
  await page.evaluate(() => (document.querySelector('canvas').onclick = () => controls.lock(true)));
  await lock(page);
});

test('keys scroll and type while unlocked, and only jump while locked', async (context) => {
  const page = await start(context);
  await click(page, '#chat');
  xdotool('type', 'wasd c');
  await page.waitForFunction(() => document.querySelector('#chat').value === 'wasd c');
  assert.ok(await page.evaluate(isStill));

  await lock(page);
  await holdUntil(page, ['space'], () => !controls.frame.grounded);
  assert.deepEqual(await page.evaluate(() => [scrollY, document.querySelector('#chat').value]), [0, 'wasd c']);

  // A chat box that is opened in play takes the keys.
  await page.focus('#chat');
  xdotool('type', '--delay', 100, 'www');
  await page.waitForFunction(() => document.querySelector('#chat').value.includes('www'));
  assert.equal(await page.evaluate(() => camera.position.z), 0);

  await page.evaluate(() => (document.activeElement.blur(), controls.unlock()));
  await page.waitForFunction(() => !controls.isLocked);
  xdotool('key', 'space');
  await page.waitForFunction(() => scrollY > 0);
});

test('the time that a tab was hidden is not played', async (context) => {
  const page = await start(context);
  const ticks = await page.evaluate(() => {
    const play = () => (controls.update(10), controls.frame.ticks);
    // Playwright keeps its pages visible, so the event is made here.
    document.dispatchEvent(new Event('visibilitychange'));
    return [play(), play()];
  });
  assert.equal(ticks[0], 0);
  assert.ok(ticks[1] > 0 && ticks[1] <= 15, String(ticks));
});

test('a gamepad walks and jumps with no lock, until it is unplugged', async (context) => {
  const page = await start(context);
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { mapping: 'standard', connected: true, axes: [0, -1, 0, 0], buttons: [{ pressed: true }] }];
    dispatchEvent(new Event('gamepadconnected'));
  });
  await page.waitForFunction(() => camera.position.z < -1 && !controls.frame.grounded);
  await page.evaluate(() => (navigator.getGamepads = () => []));
  await page.waitForFunction(isStill);
});

test('settings are kept, and damaged ones give the defaults and a warning', async (context) => {
  const page = await start(context);
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  const reloaded = async () => {
    await page.reload();
    await page.waitForFunction(() => window.controls);
    return page.evaluate(() => controls.player.controls.getKeys('jump')[0]);
  };
  await page.evaluate(() => (controls.player.controls.bind('jump', ['KeyJ']), footwork.saveSettings(controls.player)));
  assert.deepEqual([await reloaded(), warnings], ['KeyJ', []]);
  await page.evaluate(() => (localStorage['footwork.settings'] += '\n[look'));
  assert.equal(await reloaded(), 'Space');
  assert.match(warnings.join(), /footwork\.settings.*line \d+/);
});

test('disposal removes every listener, and stops the frames', async (context) => {
  const page = await start(context);
  const debug = await page.context().newCDPSession(page);
  const listeners = () => Promise.all(['window', 'document', 'document.querySelector("canvas")'].map(async (expression) => {
    const { result } = await debug.send('Runtime.evaluate', { expression });
    return (await debug.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners.length;
  }));
  await lock(page);
  await page.evaluate(() => controls.dispose());
  await page.waitForFunction(() => document.pointerLockElement === null);
  const before = await listeners();
  await page.evaluate(() => void (window.controls = make()));
  assert.ok((await listeners()).every((count, index) => count > before[index]));
  await page.evaluate(() => controls.dispose());
  await frames(page);
  assert.deepEqual(await listeners(), before);
});
