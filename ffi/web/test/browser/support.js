// Chromium in a real window, since a headless one has no working pointer lock.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';

import { chromium } from 'playwright-core';
import { createServer } from 'vite';

export const PACKAGE = join(import.meta.dirname, '../..');
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--window-position=0,0', '--window-size=1280,800'];

export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', headless: false, args: FLAGS });
after(() => browser.close());

/** Serves the package's folder, and returns its address. */
export async function serve() {
  const server = await createServer({ root: PACKAGE, logLevel: 'error', server: { host: '127.0.0.1', port: 0, watch: null },
    optimizeDeps: { entries: ['demo/index.html', 'test/browser/*.html'] } });
  after(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

/** A page that fails `test` on any uncaught error, and is closed after it. */
export async function open(test, url, { before, ...options } = {}) {
  const page = await browser.newPage({ viewport: null, ...options });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  test.after(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await before?.(page);
  await page.goto(url);
  return page;
}

export const xdotool = (...words) => execFileSync('xdotool', words.map(String));

/** With the real pointer. */
export async function click(page, selector) {
  const [x, y] = await page.locator(selector).evaluate((target) => {
    const box = target.getBoundingClientRect();
    return [screenX + (outerWidth - innerWidth) / 2 + box.x + box.width / 2, screenY + outerHeight - innerHeight + box.y + box.height / 2];
  });
  xdotool('mousemove', Math.round(x), Math.round(y), 'click', 1);
}

export async function holdUntil(page, keys, condition) {
  xdotool('keydown', ...keys);
  try {
    await page.waitForFunction(condition);
  } finally {
    xdotool('keyup', ...keys);
  }
}

export async function frames(page, count = 3) {
  for (let index = 0; index < count; index++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Kept only if SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS === undefined) return;
  mkdirSync(process.env.SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
