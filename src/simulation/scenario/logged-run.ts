import { addTo, type Value, type VerdictEvent, type WorldEvent } from "../../model";
import type { Session } from "../../session";
import { countLeading } from "../../world";

interface TruthChange {
  /** 0 for what was true from the start. */
  seq: number;
  value: Value;
}

/** A run at one position of its log. */
export interface RunMoment {
  verdict: VerdictEvent;
  /** The facts of the hidden world that have been set. */
  truth: ReadonlyMap<string, Value>;
  /** The nearest starts of a skill, or else the ends of the log. */
  previousSkill: number;
  nextSkill: number;
}

const SETTING_UP: readonly WorldEvent["type"][] = ["scenario", "goal", "truth"];

/** The hidden world of a whole run, indexed for seeking. */
export class LoggedRun {
  readonly verdict: VerdictEvent;
  readonly changes = new Map<string, TruthChange[]>();
  readonly #starts: number[] = [];
  #length = 0;
  /** The time of the first event, for as long as the run is being set up. */
  #setUpAt: number | undefined;

  constructor(verdict: VerdictEvent) {
    this.verdict = verdict;
  }

  /** Takes the run's next events. */
  read(events: readonly WorldEvent[]): this {
    for (const event of events) {
      const seq = ++this.#length;
      if (seq === 1) this.#setUpAt = event.at;
      if (!SETTING_UP.includes(event.type) || event.at !== this.#setUpAt) this.#setUpAt = undefined;
      if (event.type === "start") this.#starts.push(seq);
      if (event.type !== "truth") continue;
      const isInitial = this.#setUpAt !== undefined && !this.changes.has(event.key);
      addTo(this.changes, event.key, { seq: isInitial ? 0 : seq, value: event.value });
    }
    return this;
  }

  at(position: number): RunMoment {
    const truth = new Map<string, Value>();
    for (const [key, changes] of this.changes) {
      const change = changes[countLeading(changes, ({ seq }) => seq <= position) - 1];
      if (change) truth.set(key, change.value);
    }
    const starts = this.#starts;
    return {
      verdict: this.verdict,
      truth,
      previousSkill: starts[countLeading(starts, (seq) => seq < position) - 1] ?? 0,
      nextSkill: starts[countLeading(starts, (seq) => seq <= position)] ?? this.#length,
    };
  }
}

/** The run in a log that goes from a `scenario` to a `verdict`. In any other, nothing says how long the truth held. */
export async function loggedRun(session: Session): Promise<LoggedRun | undefined> {
  const { firstEvent, lastEvent } = session;
  if (firstEvent?.type !== "scenario" || lastEvent?.type !== "verdict") return undefined;
  const run = new LoggedRun(lastEvent);
  for await (const events of session.read()) run.read(events);
  return run;
}
