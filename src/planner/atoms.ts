// How changes that no action makes, such as a machine's moves, join a task.
import type { Condition } from "../model";
import type { Move } from "./grounding";
import type { PredictedValue } from "./predicted-value";
import type { Operator } from "./search/task";

/** The atoms of a task that is being built. */
export interface Atoms {
  /** The atom that is true when a condition is. Asking for it brings in whatever supplies it. */
  atomOf(condition: Condition): number;
  /** An atom that stands for no condition. */
  newAtom(holds: boolean): number;
  /** What giving a fact this value does. It knows only the atoms that have been asked for so far. */
  writes(key: string, value: PredictedValue): Pick<Operator, "adds" | "deletes">;
}

export interface Foresight {
  /** Hears once of each fact that matters, and may ask for more atoms. True if it models all of a machine's moves. */
  include(key: string): boolean;
  /** Called last, when every fact has been included. */
  operators(): Operator<Move>[];
}
