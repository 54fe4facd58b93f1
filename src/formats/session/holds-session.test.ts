import { gzipSync } from "fflate";
import { expect, test } from "vitest";
import { folderLister } from "../folder/folder-listing";
import { bytesOf } from "../formats.testkit";
import { claude, jsonLines } from "../recordings/recordings.testkit";

test("a folder lists a gzipped recording, and no other gzipped file", async () => {
  const lines = Array.from({ length: 3000 }, (_, second) => claude.says(second, "Go"));
  const files = {
    "short.jsonl.gz": gzipSync(bytesOf(jsonLines(lines[0]))),
    "long.jsonl.gz": gzipSync(bytesOf(jsonLines(...lines)), { level: 0 }),
    "keys.json.gz": gzipSync(bytesOf('{"key":"k"}')),
    "damaged.jsonl.gz": Uint8Array.of(0x1f, 0x8b, ...new Uint8Array(40).fill(7)),
  };
  const entries = Object.entries(files).map(([name, bytes]) => ({
    name,
    kind: "file",
    status: async () => ({ size: bytes.length, stamp: "", head: async (length) => bytes.subarray(0, length) }),
  }));
  const listing = await folderLister({ entries: async () => entries, causeOf: String })();
  expect(listing.recordings.map(({ path }) => path)).toEqual(["long.jsonl.gz", "short.jsonl.gz"]);
  expect(listing.leftOut).toEqual([]);
});
