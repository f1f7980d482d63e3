// The package as a user gets it: the README's page, in a new project with no Rust.
/* global camera */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';

import { PACKAGE, click, holdUntil, open, screenshot } from './support.js';

const project = mkdtempSync(join(tmpdir(), 'footwork-'));
after(() => rmSync(project, { recursive: true }));
const run = (command, ...words) => execFileSync(command, words, { cwd: project, encoding: 'utf8' }).trim();
const read = (name) => readFileSync(join(PACKAGE, name), 'utf8');
const [, html] = read('README.md').match(/```html\n(.*?)```/s);
const { devDependencies: versions } = JSON.parse(read('package.json'));

writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
writeFileSync(join(project, 'index.html'), html.replace('</script>', 'window.camera = camera;</script>'));
run('npm', 'install', '--silent', run('npm', 'pack', '--silent', PACKAGE), `three@${versions.three}`, `vite@${versions.vite}`);

async function address(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const [found] = stripVTControlCharacters(line).match(/http:\S+/) ?? [];
    if (found) return found;
  }
  throw new Error('Vite did not start');
}

for (const mode of ['dev', 'preview']) {
  test(`the README's page walks under vite ${mode}`, async (context) => {
    assert.ok(html.split('\n').length < 30);
    const vite = join(project, 'node_modules/.bin/vite');
    if (mode === 'preview') run(vite, 'build', '--logLevel', 'error');
    const server = spawn(vite, [mode, '--host', '127.0.0.1'], { cwd: project, stdio: ['pipe', 'pipe', 'inherit'] });
    context.after(() => server.kill());
    const fetched = [];
    const page = await open(context, await address(server), { before: (it) => it.on('request', (request) => fetched.push(request.url())) });
    await page.waitForFunction(() => window.camera);
    await screenshot(page, 'readme');
    await click(page, 'canvas');
    await page.waitForFunction(() => document.pointerLockElement);
    await holdUntil(page, ['w'], () => camera.position.z < 0 && camera.position.y > 3);
    // A bundle leaves out the systems that the page does not use.
    if (mode === 'preview') assert.equal(fetched.filter((url) => url.endsWith('.wasm')).length, 1);
  });
}
