import { expect, test } from "vitest";
import { asRecordingFile } from "./blob-files";

const MB = 1 << 20;

async function partsOf(blob) {
  const parts = [];
  for await (const bytes of asRecordingFile({ path: "log.jsonl", blob }).chunks()) parts.push(bytes);
  return parts;
}

test.each([0, 4 * MB, 9 * MB + 1])("a file of %i bytes comes whole and in order", async (size) => {
  const bytes = Buffer.alloc(size, "abcdefg");
  expect(Buffer.concat(await partsOf(new Blob([bytes]))).equals(bytes)).toBe(true);
});

test("a file that changes after its first part is named in the error", async () => {
  const blob = new Blob([new Uint8Array(9 * MB)]);
  const changed = { arrayBuffer: () => Promise.reject(new DOMException("", "NotReadableError")) };
  const slice = (start, end) => (start === 0 ? blob.slice(start, end) : changed);
  await expect(partsOf({ size: blob.size, slice })).rejects.toThrow("log.jsonl changed or vanished");
});
