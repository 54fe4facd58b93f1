import { readZip } from "../formats";
import { type Parsed, parsed } from "../model";
import { bytesOfBlob, type OfferedFile } from "./blob-files";

/** The files come back as blobs, which reach the page without being copied. */
export async function unpack(zip: Blob): Promise<Parsed<OfferedFile[]>> {
  const read = readZip(await bytesOfBlob(zip));
  if (!read.ok) return read;
  return parsed(read.value.map(({ path, bytes }) => ({ path, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]) })));
}
