import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { connect } from "../../store";

export const FIXTURES = join(import.meta.dirname, "../../../e2e/fixtures");

export const frozenFile = (folder, path) => ({
  path,
  bytes: new Uint8Array(readFileSync(join(FIXTURES, folder, path))),
});

export const frozenProject = (folder) =>
  readdirSync(join(FIXTURES, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => frozenFile(folder, relative(join(FIXTURES, folder), join(entry.parentPath, entry.name))));

/** Stores a folder's database.json through plain IndexedDB, and connects as the page does. */
export async function frozenDatabase(folder) {
  const text = new TextDecoder().decode(frozenFile(folder, "database.json").bytes);
  const { version, stores } = JSON.parse(text, (_, value) => {
    if (value?.$bytes !== undefined) return new TextEncoder().encode(value.$bytes);
    return value?.$blob === undefined ? value : new Blob([value.$blob]);
  });
  const request = indexedDB.open(folder, version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, indexes, rows }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      for (const row of rows) store.add(row);
    }
  };
  await new Promise((resolve) => request.addEventListener("success", resolve));
  request.result.close();
  return connect(() => undefined, folder);
}
