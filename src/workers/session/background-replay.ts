import type { Database } from "../../store";
import { letOthersRun } from "../let-others-run";
import { catchUp, type OpenSession } from "./open-session";

/** How long a replay runs before its pace is judged. */
const TRIAL_MS = 200;
/** One that will end within this time at that pace, or that has so few events to go, is waited for. */
const QUICK_MS = 700;
const FEW_EVENTS = 5000;
const SLICE_MS = 10;
const POLL_MS = 50;
/** For this long only an import's start is replayed, since most imports end sooner. */
const IMPORT_ALONE_MS = 3000;

const poll = (): Promise<void> => new Promise((resume) => setTimeout(resume, POLL_MS));

/** Brings a session up to its log's end while it is in use, and follows a log that is still being imported. */
export class BackgroundReplay {
  /** Rejects if the replay fails or is stopped. */
  readonly whole: Promise<void>;
  /** Settles once the session is whole, or holds enough to be shown while the rest follows. */
  readonly shown: Promise<void>;
  isWhole = false;
  isStopped = false;

  constructor(database: Database, open: OpenSession) {
    let resolveShown: () => void;
    const shown = new Promise<void>((resolve) => {
      resolveShown = resolve;
    });
    open.session.isSavingPutOff = true;
    this.whole = this.#run(database, open, () => {
      open.session.isSavingPutOff = false;
      resolveShown();
    });
    this.shown = Promise.race([shown, this.whole]);
  }

  async #run(database: Database, open: OpenSession, show: () => void): Promise<void> {
    const { log, session } = open;
    const startedAt = performance.now();
    let pausedAt = startedAt;
    /** An import has the worker most of the time, since nothing of it is safe until all of it is stored. */
    const awaitImport = async (): Promise<void> => {
      show();
      do {
        await poll();
        if (this.isStopped) return;
        const row = await database.sessions.get(log.row.id);
        if (!row) throw new Error("The import was given up.");
        log.row = row;
      } while (log.row.isUnfinished && performance.now() - startedAt < IMPORT_ALONE_MS);
    };
    const pause = async (): Promise<void> => {
      await (log.row.isUnfinished ? awaitImport() : letOthersRun());
      pausedAt = performance.now();
      if (this.isStopped) throw new Error("Another session was opened, or the project was changed again.");
    };
    const onRead = async (): Promise<void> => {
      const now = performance.now();
      const [elapsed, { position }, { length }] = [now - startedAt, session.end, log.row];
      const isSlow = elapsed > TRIAL_MS && (elapsed * length) / position > QUICK_MS;
      if (isSlow && length - position > FEW_EVENTS) show();
      if (now - pausedAt > SLICE_MS || this.isStopped) await pause();
    };
    while (!this.isWhole) {
      const { isUnfinished } = log.row;
      await catchUp(open, onRead);
      this.isWhole = !isUnfinished && session.end.position >= log.row.length;
      if (isUnfinished) await pause();
    }
    if (!session.isSavingPutOff) return;
    show();
    if (!session.isLong) return;
    // The page's first frame is answered before the saving takes the worker.
    await poll();
    await session.save();
  }

  /** Resolves once it no longer touches the session. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.allSettled([this.whole]);
  }
}
