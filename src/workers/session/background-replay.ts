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

/** Brings a session up to its log's end while it is in use, and follows a log that is still being imported. */
export class BackgroundReplay {
  /** Rejects if the replay fails or is stopped. */
  readonly whole: Promise<void>;
  /** Settles once the session is whole, or holds enough to be shown while the rest follows. */
  readonly shown: Promise<void>;
  isWhole = false;
  isStopped = false;

  constructor(database: Database, open: OpenSession) {
    let show: () => void;
    const isSlow = new Promise<void>((resolve) => {
      show = resolve;
    });
    this.whole = this.#run(database, open, () => show());
    this.shown = Promise.race([isSlow, this.whole]);
  }

  async #run(database: Database, open: OpenSession, show: () => void): Promise<void> {
    const { log, session } = open;
    const startedAt = performance.now();
    let pausedAt = startedAt;
    /** An import has the worker most of the time, since nothing of it is safe until all of it is stored. */
    const awaitImport = async (): Promise<void> => {
      show();
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      if (this.isStopped) return;
      const row = await database.sessions.get(log.row.id);
      if (!row) throw new Error("The import was given up.");
      log.row = row;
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
  }

  /** Resolves once it no longer touches the session. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.allSettled([this.whole]);
  }
}
