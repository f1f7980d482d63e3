// Compiles the C interface to dist/footwork.wasm.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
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

const flags = '-C target-feature=+simd128';
const env = { ...process.env, PATH: pathWithRust(), CARGO_TARGET_DIR: built, RUSTFLAGS: flags };
const cargo = process.argv.includes('--lint') ? ['clippy', '--', '-D', 'warnings'] : ['build'];
const options = ['--quiet', '--locked', '--release', '--target', TARGET];
run('cargo', cargo.toSpliced(1, 0, ...options, '--manifest-path', join(folder, 'wasm/Cargo.toml')), env);

const [plain, shrunk] = [join(built, TARGET, 'release/footwork_wasm.wasm'), join(folder, 'dist/footwork.wasm')];
if (cargo[0] === 'build' && !(statSync(shrunk, { throwIfNoEntry: false })?.mtime > statSync(plain).mtime)) {
  mkdirSync(join(folder, 'dist'), { recursive: true });
  const features = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'];
  const optimiser = join(folder, 'node_modules/binaryen/bin/wasm-opt');
  run(process.execPath, [optimiser, '-Os', ...features.map((it) => `--enable-${it}`), plain, '-o', shrunk]);
}
