import { create } from "zustand";
import { outputOf } from "../../context";
import { type Condition, formatCondition, type RegisterName } from "../../model";
import { askContextWorker } from "../../workers/context/context-client";
import type { RenderedRegisters } from "../../workers/context/context-host";
import { sessionWorker } from "../../workers/session/session-client";
import type { Cycle, World } from "../../world";
import { act, storedEvent } from "../session/actions";
import type { Bench } from "../session/workbench";
import { playheadFollower } from "./context-follower";

interface LoggedText {
  seq: number;
  text: string;
}

export interface RegisterMachine extends RenderedRegisters {
  cycle: Cycle;
  /** How many sub-goals are open. */
  frames: number;
  hasStackChanged: boolean;
  /** Of the latest cycle, up to the playhead. A writeback that reads an output has a second prompt and answer. */
  sent: (LoggedText & { tokens: number }) | undefined;
  answer: (LoggedText & { source?: string }) | undefined;
}

/** Far more than a cycle has. */
const EVENTS_SEARCHED = 500;

const framesIn = ({ goals }: World): number => goals.filter(({ caller }) => caller).length;

async function readMachine({ project, world }: Bench): Promise<RegisterMachine> {
  const { cycle, position } = world;
  const { promptSeq, outputSeq } = cycle;
  // Changes are marked for a whole cycle; with no cycle, for one event.
  const comparedWith = promptSeq ?? Math.max(0, position - 1);
  const [result, earlier, rows] = await Promise.all([
    outputSeq === undefined ? undefined : storedEvent(outputSeq),
    sessionWorker.frameAt({ position: comparedWith }),
    promptSeq === undefined ? [] : sessionWorker.rows(promptSeq, Math.min(position, promptSeq + EVENTS_SEARCHED)),
  ]);
  return {
    ...(await askContextWorker(project, ({ context }) => context.registers(world, outputOf(result), earlier.world))),
    cycle,
    frames: framesIn(world),
    hasStackChanged: framesIn(world) !== framesIn(earlier.world),
    sent: rows.flatMap(({ seq, event }) => (event.type === "prompt" ? [{ ...event, seq }] : [])).at(-1),
    answer: rows.flatMap(({ seq, event }) => (event.type === "answer" ? [{ ...event, seq }] : [])).at(-1),
  };
}

export const useRegisterMachine = playheadFollower(readMachine);

export const useRenderedViews = playheadFollower(({ project, world }) =>
  askContextWorker(project, ({ context }) => context.views(world)),
);

/** Undefined while the highlight follows the cycle. */
export const useChosenRegister = create<{ name?: RegisterName }>(() => ({}));

export const pushSubGoal = (condition: Condition): Promise<void> =>
  act(({ clock }) => [{ at: clock, type: "goal", op: "push", conditions: [formatCondition(condition)] }]);

export const popSubGoal = (): Promise<void> =>
  act(({ clock, goals }) => (goals.at(-1)?.caller ? [{ at: clock, type: "goal", op: "pop" }] : []));
