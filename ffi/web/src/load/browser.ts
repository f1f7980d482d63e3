export async function load(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  const url = new URL('../footwork.wasm', import.meta.url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: status ${response.status}`);
  // Not streamed, which would need the server to know the file's type.
  return (await WebAssembly.instantiate(await response.arrayBuffer(), imports)).instance;
}
