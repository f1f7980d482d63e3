import { readFile } from 'node:fs/promises';

export async function load(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  const bytes = await readFile(new URL('../footwork.wasm', import.meta.url));
  return (await WebAssembly.instantiate(bytes, imports)).instance;
}
