/** Not streamed into the compiler, which would need the server to know the file's type. */
export async function download(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}
