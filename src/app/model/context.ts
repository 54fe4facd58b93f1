import { outputOf } from "../../context";
import { type Condition, formatCondition, type RegisterName } from "../../model";
import type { RenderedRegisters } from "../../workers/context/context-host";
import type { Cycle, World } from "../../world";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { act, storedEvent } from "../session/actions";
import type { Bench } from "../session/workbench";
import { useApp } from "../use-app";
import { type Followed, playheadFollower, useFollowed } from "./context-follower";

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

async function readMachine(app: App, { project, world }: Bench): Promise<RegisterMachine> {
  const { cycle, position } = world;
  const { promptSeq, outputSeq } = cycle;
  // Changes are marked for a whole cycle; with no cycle, for one event.
  const comparedWith = promptSeq ?? Math.max(0, position - 1);
  const [result, earlier, rows] = await Promise.all([
    outputSeq === undefined ? undefined : storedEvent(app, outputSeq),
    app.workers.session.frameAt({ position: comparedWith }),
    promptSeq === undefined ? [] : app.workers.session.rows(promptSeq, Math.min(position, promptSeq + EVENTS_SEARCHED)),
  ]);
  return {
    ...(await app.workers.askContext(project, ({ context }) =>
      context.registers(world, outputOf(result), earlier.world),
    )),
    cycle,
    frames: framesIn(world),
    hasStackChanged: framesIn(world) !== framesIn(earlier.world),
    sent: rows.flatMap(({ seq, event }) => (event.type === "prompt" ? [{ ...event, seq }] : [])).at(-1),
    answer: rows.flatMap(({ seq, event }) => (event.type === "answer" ? [{ ...event, seq }] : [])).at(-1),
  };
}

const registerMachineOf = perApp((app) => playheadFollower(app, (given) => readMachine(app, given)));
export const useRegisterMachine = (): Followed<RegisterMachine> => {
  const app = useApp();
  return useFollowed(registerMachineOf(app));
};

const renderedViewsOf = perApp((app) =>
  playheadFollower(app, ({ project, world }) => app.workers.askContext(project, ({ context }) => context.views(world))),
);
export const useRenderedViews = () => {
  const app = useApp();
  return useFollowed(renderedViewsOf(app));
};

/** Undefined while the highlight follows the cycle. */
export const useChosenRegister = appStore<{ name?: RegisterName }>(() => ({}));

export const pushSubGoal = (app: App, condition: Condition): Promise<void> =>
  act(app, ({ clock }) => [{ at: clock, type: "goal", op: "push", conditions: [formatCondition(condition)] }]);

export const popSubGoal = (app: App): Promise<void> =>
  act(app, ({ clock, goals }) => (goals.at(-1)?.caller ? [{ at: clock, type: "goal", op: "pop" }] : []));
