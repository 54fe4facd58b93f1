import type { Value, VerdictEvent, WorldEvent } from "../../model";
import { countLeading, type Replay } from "../../world";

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
class LoggedRun {
  readonly verdict: VerdictEvent;
  readonly changes = new Map<string, TruthChange[]>();
  readonly #starts: number[] = [];
  readonly #length: number;

  constructor(events: readonly WorldEvent[], verdict: VerdictEvent) {
    this.verdict = verdict;
    this.#length = events.length;
    let isSettingUp = true;
    events.forEach((event, index) => {
      isSettingUp &&= SETTING_UP.includes(event.type) && event.at === events[0]?.at;
      if (event.type === "start") this.#starts.push(index + 1);
      if (event.type !== "truth") return;
      const changes = this.changes.get(event.key) ?? [];
      changes.push({ seq: isSettingUp && changes.length === 0 ? 0 : index + 1, value: event.value });
      this.changes.set(event.key, changes);
    });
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

const indexed = new WeakMap<Replay, LoggedRun>();

/** The run in a log that goes from a `scenario` to a `verdict`. In any other, nothing says how long the truth held. */
export function loggedRun(replay: Replay): LoggedRun | undefined {
  const { events } = replay;
  const last = events.at(-1);
  if (events[0]?.type !== "scenario" || last?.type !== "verdict") return undefined;
  if (indexed.get(replay)?.verdict !== last) indexed.set(replay, new LoggedRun(events, last));
  return indexed.get(replay);
}
