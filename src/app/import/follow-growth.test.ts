import { expect, it, vi } from "vitest";
import { Growth, Rewritten } from "./follow-growth";

const LOG = Array.from({ length: 2000 }, (_, at) => `{"at":${at},"type":"tick"}\n`).join("");

function follow() {
  const file = { text: LOG, modifiedAt: 0 };
  const server = {
    list: async () => ({ files: [{ path: "a.jsonl", size: file.text.length, modifiedAt: file.modifiedAt }] }),
    bytes: vi.fn(async (_path, from, to) => new Blob([file.text.slice(from, to)])),
  };
  const write = (text) => Object.assign(file, { text, modifiedAt: file.modifiedAt + 1 });
  return { growth: new Growth(server, [{ path: "a.jsonl", blob: new Blob([LOG]) }]), server, write };
}

it("gives what a file has gained, and reads nothing of one that is left alone", async () => {
  const { growth, server, write } = follow();
  write(`${LOG}more\n`);
  const [{ offset, blob }] = await growth.next();
  expect([offset, await blob.text()]).toEqual([LOG.length, "more\n"]);
  server.bytes.mockClear();
  expect((await growth.next())[0].blob.size).toBe(0);
  expect(server.bytes).not.toHaveBeenCalled();
});

it.each(["", "more\n"])(
  "notices an edit in place far from the end, with %j added",
  async (added) => {
    const { growth, write } = follow();
    await growth.next();
    write(LOG.replace('"at":5,', '"at":6,') + added);
    // The whole file is compared only after a rest, and that is made up for even if nothing more is written.
    await vi.waitFor(() => expect(growth.next()).rejects.toBeInstanceOf(Rewritten), 20_000);
  },
  25_000,
);
