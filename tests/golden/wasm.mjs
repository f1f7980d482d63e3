// Runs the WebAssembly build of this package: node wasm.mjs FILE
import { readFileSync } from "node:fs";

const print = (start, length) =>
  process.stdout.write(Buffer.from(new Uint8Array(instance.exports.memory.buffer, start, length)));
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { print } });
process.exitCode = instance.exports.main(0, 0);
