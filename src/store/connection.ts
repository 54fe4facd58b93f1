import { DATABASE_NAME, type Database, openDatabase } from "./database";

/** Where work is kept, and why not if it is not. */
export type StorageState =
  | { kind: "stored" }
  /** IndexedDB cannot be used, so everything lasts only as long as the tab. */
  | { kind: "memory"; cause: string }
  /** A later release has written the database, before this tab started or since. */
  | { kind: "newer" }
  /** The database was deleted or closed under this tab. */
  | { kind: "closed" };

/** Dexie multiplies its versions by ten. */
const NATIVE_PER_VERSION = 10;

/** 0 if there is no database yet. Nothing is created or changed. */
function storedVersion(name: string): Promise<number> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => {
      request.transaction?.abort();
      resolve(0);
    };
    request.onsuccess = () => {
      request.result.close();
      resolve(Math.floor(request.result.version / NATIVE_PER_VERSION));
    };
    request.onerror = (event) => {
      event.preventDefault();
      reject(request.error);
    };
  });
}

/** Opens the browser's database, else one in memory. `onLost` is called when it can no longer be used. */
export async function connect(
  onLost: (state: StorageState) => void,
  name = DATABASE_NAME,
): Promise<{ database: Database; state: StorageState }> {
  try {
    const database = openDatabase(name);
    // Dexie would open a later version, add to it the tables that it misses, and write rows of the old shape.
    if ((await storedVersion(name)) > database.verno) {
      database.close();
      return { database, state: { kind: "newer" } };
    }
    await database.open();
    let isUpgraded = false;
    database.on("versionchange", ({ newVersion }) => {
      isUpgraded = newVersion !== null;
    });
    database.on("close", () => onLost({ kind: isUpgraded ? "newer" : "closed" }));
    return { database, state: { kind: "stored" } };
  } catch (error) {
    const memory = await import("fake-indexeddb");
    const database = openDatabase(name, { indexedDB: new memory.IDBFactory(), IDBKeyRange: memory.IDBKeyRange });
    return { database, state: { kind: "memory", cause: (error as Error).message } };
  }
}
