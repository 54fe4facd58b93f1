import type { Instant } from "../model";
import type { Note } from "../world";
import type { Clock, Firing } from "./api";

interface Timeline {
  /** When time alone may next fire a trigger. */
  dueAt(): Instant;
  /** Logs that time has passed, so that a session that is opened again does not fire the same triggers. */
  tick(): Promise<unknown>;
}

const RETRY_MS = 1000;

const firingsIn = (notes: readonly Note[]): Firing[] =>
  notes.flatMap((note) => (note.kind === "fired" ? { trigger: note.trigger, wake: note.wake, at: note.at } : []));

/** Those who hear a session's triggers. While there are any, a timer runs. */
export class Subscribers {
  readonly #clock: Required<Clock>;
  readonly #timeline: Timeline;
  readonly #listeners = new Set<(firing: Firing) => void>();
  #unheard: Firing[] = [];
  #alarm: { at: Instant; cancel(): void } | undefined;
  #restsUntil = Number.NEGATIVE_INFINITY;

  constructor(clock: Required<Clock>, timeline: Timeline) {
    this.#clock = clock;
    this.#timeline = timeline;
  }

  /** For triggers that hold from the start, before anyone can have subscribed. */
  keepForFirst(notes: readonly Note[]): void {
    this.#unheard = firingsIn(notes);
  }

  add(listener: (firing: Firing) => void): () => void {
    const own = (firing: Firing): void => listener(firing);
    this.#listeners.add(own);
    this.#deliver(this.#unheard.splice(0));
    this.#setAlarm();
    return () => {
      this.#listeners.delete(own);
      this.#setAlarm();
    };
  }

  /** To be called whenever the world may have changed. */
  announce(notes: readonly Note[]): void {
    if (this.#listeners.size === 0) return;
    this.#deliver(firingsIn(notes));
    this.#setAlarm();
  }

  clear(): void {
    this.#listeners.clear();
    this.#setAlarm();
  }

  /** Each in a task of its own, so that a listener that throws harms neither the session nor the others. */
  #deliver(firings: readonly Firing[]): void {
    for (const firing of firings) {
      for (const listener of this.#listeners) queueMicrotask(() => this.#listeners.has(listener) && listener(firing));
    }
  }

  #setAlarm(): void {
    const never = Number.POSITIVE_INFINITY;
    const at = this.#listeners.size === 0 ? never : Math.max(this.#timeline.dueAt(), this.#restsUntil);
    if (at === (this.#alarm?.at ?? never)) return;
    this.#alarm?.cancel();
    this.#alarm = at === never ? undefined : { at, cancel: this.#clock.schedule(at, () => this.#ring()) };
  }

  async #ring(): Promise<void> {
    this.#alarm = undefined;
    // A log that cannot be written is tried again. The session's other calls report the cause.
    await this.#timeline.tick().catch(() => {
      this.#restsUntil = this.#clock.now() + RETRY_MS;
    });
    this.#setAlarm();
  }
}
