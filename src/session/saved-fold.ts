import type { Pages } from "./pages";
import { Fold, type Projection, type Snapshot } from "./projection";
import type { Session } from "./session";

/** A fold of a session's log that is saved as it goes, and that goes on from where it was last saved. */
export class SavedFold<P extends Projection> {
  readonly #session: Session;
  readonly #create: (pages: Pages) => P;
  readonly #pages: Pages;
  #fold: Fold<P>;
  #savedPosition = 0;
  #resuming: Promise<void> | undefined;

  /** `name` must tell apart whatever `create` depends on, besides the session's log and project. */
  constructor(session: Session, name: string, create: (pages: Pages) => P) {
    this.#session = session;
    this.#create = create;
    this.#pages = session.pagesFor(name, () => this.#refill());
    this.#fold = this.#newFold();
  }

  get position(): number {
    return this.#fold.position;
  }

  #newFold(): Fold<P> {
    const { project, index } = this.#session;
    return new Fold(project, this.#create(this.#pages), index.clockAt(0));
  }

  #refill(): Promise<void> {
    return this.#session.readInto(this.#newFold(), this.position, () => this.#pages.spill());
  }

  async #resume(): Promise<void> {
    if (!this.#session.isLong) return;
    const snapshot = (await this.#pages.checkpoint()) as Snapshot | undefined;
    try {
      // Another tab may know of more events than this one.
      if (snapshot && snapshot.world.position <= this.#session.end.position)
        this.#fold = this.#newFold().resume(snapshot);
    } catch {
      // It is damaged, so the log is read from its start.
    }
    this.#savedPosition = this.position;
  }

  /** Reads to the end of the log, or at most `count` events nearer. Calls may overlap. */
  async readOn(count?: number, betweenChunks?: () => unknown): Promise<void> {
    this.#resuming ??= this.#resume();
    await this.#resuming;
    await this.#session.readInto(this.#fold, count, () => this.#pages.spill().then(betweenChunks));
    if (!this.#session.isWorthSaving(this.#savedPosition, this.position)) return;
    this.#savedPosition = this.position;
    await this.#pages.saveCheckpoint(this.#fold.save());
  }

  /** Asks the projection, with whichever of its pages that takes. `query` may be run more than once. */
  ask<T>(query: (projection: P) => T): Promise<T> {
    return this.#pages.read(() => query(this.#fold.projection));
  }
}
