import { connect, type Database, SessionCache, type StorageState } from "../../store";
import type { Restored } from "../../store/restore";
import { type OnProgress, paced } from "./open-session";

/** Owns the connection, and backs up and restores. */
export class StorageHost {
  readonly database: Database;
  /** Undefined where nothing is stored. */
  readonly cache: SessionCache | undefined;
  readonly #state: StorageState;
  readonly #lost: Promise<StorageState>;

  private constructor(database: Database, state: StorageState, lost: Promise<StorageState>, engine: string) {
    this.cache = state.kind === "stored" ? new SessionCache(database, engine) : undefined;
    this.database = database;
    // The cache gives way when the user's own data finds no room, so that trying again can work.
    database.backendDB()?.addEventListener("abort", ({ target }) => {
      if ((target as IDBTransaction).error?.name === "QuotaExceededError") void this.cache?.clear();
    });
    this.#state = state;
    this.#lost = lost;
  }

  /** `engine` must differ between any two builds that could work a log out differently. */
  static async start(databaseName?: string, engine: string = crypto.randomUUID()): Promise<StorageHost> {
    let onLost: (state: StorageState) => void;
    const lost = new Promise<StorageState>((resolve) => {
      onLost = resolve;
    });
    const { database, state } = await connect((state) => onLost(state), databaseName);
    return new StorageHost(database, state, lost, engine);
  }

  state(): StorageState {
    return this.#state;
  }

  /** Settles only if the database is upgraded or deleted under this tab. */
  lost(): Promise<StorageState> {
    return this.#lost;
  }

  /** Takes a lock for as long as the worker lives, so that the page learns of its death. False where there are no locks. */
  hold(lock: string): Promise<boolean> {
    return new Promise<boolean>((resolve, reject) => {
      navigator.locks.request(lock, () => new Promise(() => resolve(true))).catch(reject);
    }).catch(() => false);
  }

  async backUp(lessons: unknown, onProgress: OnProgress): Promise<Blob> {
    return (await import("../../store/backup")).writeBackup(this.database, lessons, paced(onProgress));
  }

  async isBackup(file: Blob): Promise<boolean> {
    return (await import("../../store/backup-file")).isBackup(file);
  }

  async restore(file: Blob, onProgress: OnProgress): Promise<Restored> {
    return (await import("../../store/restore")).restoreBackup(this.database, file, paced(onProgress));
  }
}
