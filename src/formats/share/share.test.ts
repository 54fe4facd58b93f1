import { zipSync, zlibSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readZip, writeZip } from "../folder/zip";
import { readLink, writeLink } from "./link";
import { readShare, readSharedLog, shareEntries } from "./package";

const file = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });
const LOG = '{"at":"2026-01-01T00:00:00Z","type":"tick"}\n{"at":"2026-01-01T00:00:05Z","type":"observe","key":"門"}\n';
const SHARE = {
  name: "門 & co",
  files: [file("world.yaml", "goal: 門\r\n"), { path: "open/SKILL.md", bytes: new Uint8Array([255, 254, 65, 0]) }],
  session: { name: "Morning", position: 1, time: 1767225602000, isUntimed: true, log: file("", LOG).bytes },
};
const ENTRIES = shareEntries(SHARE);
const LINK = writeLink(ENTRIES);

function open(link) {
  const entries = readLink(link);
  return entries.ok ? readShare(entries.value) : entries;
}
function linkOf(zip) {
  const data = Buffer.from(zlibSync(zip)).toString("base64url");
  return `1.${data.length}.${data}`;
}
const withEntry = (entry) => [...ENTRIES.filter(({ path }) => path !== entry.path), entry];

describe("a share", () => {
  it("comes back byte for byte from a link and from a file", () => {
    const log = [
      { at: 1767225600000, type: "tick" },
      { at: 1767225605000, type: "observe", key: "門" },
    ];
    expect(open(LINK).value).toEqual(SHARE);
    expect(readSharedLog(open(LINK).value.session.log).value).toEqual(log);
    expect(readShare(readZip(writeZip(ENTRIES)).value).value).toEqual(SHARE);
    expect(open(writeLink(shareEntries({ ...SHARE, session: undefined }))).value.session).toBeUndefined();
  });

  it("survives being wrapped by mail, or ending a sentence", () => {
    expect(open(`${LINK.replace(/.{70}/g, "$&\r\n ")}).`)).toEqual(open(LINK));
  });

  it("says that it was cut short, wherever the cut is", () => {
    for (let end = 0; end < LINK.length; end++) expect(open(LINK.slice(0, end)).problem).toContain("cut short");
  });

  it("never opens as something else when a character is changed", () => {
    for (let at = LINK.lastIndexOf(".") + 1; at < LINK.length; at++) {
      const read = open(LINK.slice(0, at) + (LINK[at] === "A" ? "g" : "A") + LINK.slice(at + 1));
      if (read.ok) expect(read).toEqual(open(LINK));
      else expect(read.problem).toContain("changed on its way");
    }
  });

  it("names a newer version", () => {
    expect(open("2.anything").problem).toContain("newer version");
    expect(readShare(withEntry(file("worldbench-share.json", '{"version":2}'))).problem).toContain("newer version");
  });

  it.each(["../x.md", "a/../../x.md", "/x.md", "C:/x.md", "a//x.md", "a\u0000.md"])("refuses the path %j", (path) => {
    expect(open(writeLink(withEntry(file(`project/${path}`, "")))).problem).toContain("a path that");
  });

  it("refuses a session with a bad line, and names it", () => {
    expect(readShare(withEntry(file("events.jsonl", `${LOG}{"at":\n`))).problem).toContain("events.jsonl:3:");
  });

  it.each([
    [{ position: "1" }, '"position" must be a whole number'],
    [{ position: -1 }, '"position" must be a whole number'],
    [{ time: "noon" }, '"time" must be a number'],
    ["Morning", '"session" must be an object'],
  ])("refuses the session %j, which would open at another moment", (session, words) => {
    const manifest = file("worldbench-share.json", JSON.stringify({ version: 1, session }));
    expect(readShare(withEntry(manifest)).problem).toContain(words);
  });

  it("stops unpacking at the limit, however the zeros are packed", () => {
    const zeros = new Uint8Array(9 * 1024 * 1024);
    expect(readLink(linkOf(zeros)).problem).toContain("limit of 8 MB");
    expect(readLink(linkOf(zipSync({ "project/a.md": zeros }))).ok).toBe(false);
    expect(writeLink([{ path: "project/a.md", bytes: zeros }])).toBeUndefined();
  });
});
