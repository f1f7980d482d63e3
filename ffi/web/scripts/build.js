// Builds dist/, as far as it is out of date. With --clippy, it lints the Rust instead.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

const TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.94';

const folder = resolve(import.meta.dirname, '..');
const built = resolve(process.env.CARGO_TARGET_DIR ?? join(folder, '../../target'), 'web');
const run = (command, args, env) => execFileSync(command, args, { stdio: ['ignore', 2, 2], env });

function hasTarget() {
  const { stdout } = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  return stdout !== null && existsSync(stdout.toString().trim());
}

/** The PATH with a Rust that has the target: the user's own, or else conda-forge's. */
function pathWithRust() {
  if (hasTarget()) return process.env.PATH;
  const prefix = join(built, `rust-${CONDA_RUST}`);
  if (!existsSync(join(prefix, '.complete'))) {
    if (spawnSync('micromamba', ['--version']).error) {
      console.error(`Rust cannot build for the web yet. Run: rustup target add ${TARGET}`);
      process.exit(1);
    }
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    run('micromamba', ['create', '--quiet', '--yes', '--prefix', prefix, ...channel, ...packages]);
    writeFileSync(join(prefix, '.complete'), '');
  }
  return join(prefix, 'bin') + delimiter + process.env.PATH;
}

function cargo(command, ...rest) {
  // Panics name their source files, and the builder's folders are no business of a page's.
  const sources = [homedir(), resolve(folder, '../..'), process.env.CARGO_HOME ?? join(homedir(), '.cargo'), built];
  const flags = ['-Ctarget-feature=+simd128', ...sources.map((it) => `--remap-path-prefix=${it}=`)];
  const options = ['--quiet', '--locked', '--release', '--target', TARGET, '--manifest-path', join(folder, 'wasm/Cargo.toml')];
  run('cargo', [command, ...options, ...rest], {
    ...process.env,
    PATH: pathWithRust(),
    CARGO_TARGET_DIR: built,
    CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'),
    RUSTC_WRAPPER: command === 'build' ? join(folder, 'scripts/rustc-for-size') : '',
  });
}

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (process.argv.includes('--clippy')) {
  cargo('clippy', '--', '-D', 'warnings');
} else {
  run(process.execPath, [join(folder, 'node_modules/typescript/bin/tsc'), '--build', folder]);
  cargo('build');
  const linked = join(built, TARGET, 'release/footwork_wasm.wasm');
  if (changed(linked) > changed(join(folder, 'dist/footwork.wasm'))) {
    const [{ writeParts }, { PARTS }] = await Promise.all([import('./split.js'), import('../dist/generated/exports.js')]);
    writeParts(linked, PARTS, join(folder, 'dist'));
  }
}
