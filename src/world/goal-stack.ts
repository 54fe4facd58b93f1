import { type Condition, isScratchKey } from "../model";
import { cloneRecord } from "./belief/report";
import type { Reduction } from "./reduction";
import type { World } from "./world";

/** Saves the model's notes with the new goal, as a call saves registers. */
export function pushGoal(world: World, conditions: readonly Condition[], trigger?: string): void {
  const notes = [...world.facts].filter(([key]) => isScratchKey(key));
  const savedNotes = new Map(notes.map(([key, record]) => [key, cloneRecord(record)]));
  const lastDone = [...world.completed.keys()].at(-1);
  world.goals = [...world.goals, { conditions, trigger, caller: { savedNotes, lastDone } }];
}

/** Brings the notes back. What the goal did to the world stays. */
export function popGoal({ world, listener, seq }: Reduction): void {
  const caller = world.goals.at(-1)?.caller;
  world.goals = world.goals.slice(0, -1);
  if (!caller) return;
  const dropped = [...world.facts.keys()].filter(isScratchKey);
  for (const key of dropped) world.facts.delete(key);
  for (const [key, record] of caller.savedNotes) world.facts.set(key, cloneRecord(record));
  for (const key of new Set([...dropped, ...caller.savedNotes.keys()])) listener.wrote?.(key, seq);
}
