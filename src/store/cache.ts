import { Dexie, type Table } from "dexie";
import type { Page, PageStore } from "../session";
import type { Database } from "./database";

/** One session under one project and one build of the engine. */
interface EntryRow {
  key: string;
  sessionId: string;
  size: number;
  usedAt: number;
}

interface CacheDatabase extends Dexie {
  entries: Table<EntryRow, string>;
  /** By the entry's key, a space and the page's name. */
  pages: Table<Page, string>;
}

const MOST_BYTES = 2e9;
/** Of the room that the user's own data leaves, so that the cache is not what fills the disk. */
const SHARE_OF_ROOM = 0.25;
/** Enough that undoing an edit, or looking at a session as it was recorded, replays nothing. */
const ENTRIES_PER_SESSION = 10;

const sizeOf = (parts: readonly ({ size: number } | undefined)[]): number =>
  parts.reduce((sum, part) => sum + (part?.size || 0), 0);

/** Snapshots and projections, in a database of their own that can be deleted at any time. No failure here is passed on. */
export class SessionCache {
  /** Names the code that works them out. */
  readonly engine: string;
  readonly #database: Database;
  readonly #cache: CacheDatabase;
  readonly #mostBytes: number;

  constructor(database: Database, engine: string, mostBytes = MOST_BYTES) {
    this.engine = engine;
    this.#database = database;
    this.#mostBytes = mostBytes;
    this.#cache = new Dexie(`${database.name}-cache`, { chromeTransactionDurability: "relaxed" }) as CacheDatabase;
    this.#cache.version(1).stores({ entries: "key", pages: "" });
  }

  /** A cache that is broken, or of another shape, is deleted, and the next use makes a new one. */
  async #attempt<T>(work: (cache: CacheDatabase) => Promise<T>, otherwise: T): Promise<T> {
    try {
      return await work(this.#cache);
    } catch (error) {
      const isPassing = /Quota|Abort|DatabaseClosed/.test((error as Error).name) && !this.#cache.hasFailed();
      if (!isPassing) await this.clear();
      return otherwise;
    }
  }

  /** `keyOf` gives a hash of all that the pages depend on. */
  pagesOf(sessionId: string, keyOf: () => Promise<string>): PageStore {
    let key: Promise<string> | undefined;
    let isTouched = false;
    return {
      read: (names) =>
        this.#attempt(async ({ entries, pages }) => {
          key ??= keyOf();
          const entry = await key;
          const found = await pages.bulkGet(names.map((name) => `${entry} ${name}`));
          if (!isTouched) entries.update(entry, { usedAt: Date.now() }).catch(() => undefined);
          isTouched = true;
          return found.map((page) => (typeof page?.size === "number" ? page : undefined));
        }, []),
      write: (pages) =>
        this.#attempt(async () => {
          key ??= keyOf();
          return this.#write(await key, sessionId, pages);
        }, false),
    };
  }

  async #room(used: number): Promise<number> {
    const { quota = Number.POSITIVE_INFINITY, usage = 0 } = (await globalThis.navigator?.storage?.estimate()) ?? {};
    return Math.min(this.#mostBytes, (quota - Math.max(0, usage - used)) * SHARE_OF_ROOM);
  }

  async #write(key: string, sessionId: string, added: ReadonlyMap<string, Page>): Promise<boolean> {
    const { entries, pages } = this.#cache;
    const keys = [...added.keys()].map((name) => `${key} ${name}`);
    const room = await this.#room(sizeOf(await entries.toArray()));
    const isWritten = await this.#cache.transaction("rw", entries, pages, async () => {
      const all = (await entries.toArray()).sort((a, b) => b.usedAt - a.usedAt);
      // A checkpoint, whose name has no slash, takes the place of the one before.
      const replaced = await pages.bulkGet(keys.filter((name) => !name.includes("/")));
      const size = sizeOf([all.find((entry) => entry.key === key), ...added.values()]) - sizeOf(replaced);
      if (size > room) return false;
      let [total, siblings] = [size, 1];
      for (const entry of all.filter((other) => other.key !== key)) {
        const isSurplus = entry.sessionId === sessionId && ++siblings > ENTRIES_PER_SESSION;
        if (isSurplus || total + entry.size > room) await this.#remove(entry.key);
        else total += entry.size;
      }
      await entries.put({ key, sessionId, size, usedAt: Date.now() });
      await pages.bulkPut([...added.values()], keys);
      return true;
    });
    // Asked afterwards, so that a deletion in another tab cannot slip in between.
    if (await this.#database.sessions.get(sessionId)) return isWritten;
    await this.#remove(key);
    return false;
  }

  #remove(key: string): Promise<void> {
    const { entries, pages } = this.#cache;
    return this.#cache.transaction("rw", entries, pages, async () => {
      await entries.delete(key);
      await pages.where(":id").startsWith(`${key} `).delete();
    });
  }

  /** Removes what belongs to sessions that are gone. */
  sweep(): Promise<void> {
    return this.#attempt(async ({ entries }) => {
      const all = await entries.toArray();
      const sessions = await this.#database.sessions.bulkGet(all.map(({ sessionId }) => sessionId));
      for (const [index, { key }] of all.entries()) if (!sessions[index]) await this.#remove(key);
    }, undefined);
  }

  clear(): Promise<void> {
    return this.#cache.delete({ disableAutoOpen: false }).catch(() => undefined);
  }
}
