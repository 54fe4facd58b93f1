import { readShare, readZip, type Share, writeZip } from "../../formats";
import { type Parsed, type ProjectFile, parsed } from "../../model";
import { blobOf, bytesOfBlob, type OfferedFile } from "../blob-files";

/** What is large comes back as blobs, which reach the page without being copied. */
export const zipHost = {
  async unpack(zip: Blob): Promise<Parsed<OfferedFile[]>> {
    const read = readZip(await bytesOfBlob(zip));
    return read.ok ? parsed(read.value.map(({ path, bytes }) => ({ path, blob: blobOf(bytes) }))) : read;
  },

  pack: (files: readonly ProjectFile[]): Blob => blobOf(writeZip(files)),

  /** Copying the events to the page and on to the store would take longer than reading their text again. */
  checkShare(entries: readonly ProjectFile[]): Parsed<Share<Blob>> {
    const read = readShare(entries);
    if (!read.ok) return read;
    const { session } = read.value;
    return parsed({ ...read.value, session: session && { ...session, log: blobOf(session.log) } });
  },
};
