import { readFile } from 'node:fs/promises';

export function download(url: URL): Promise<BufferSource> {
  return readFile(url);
}
