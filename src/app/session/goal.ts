import {
  admitLiteral,
  type Condition,
  conditionsFor,
  describeValues,
  formatCondition,
  kindsIn,
  type Parsed,
  type Project,
  parseCondition,
} from "../../model";
import { goalOf } from "../../world";
import type { App } from "../app";
import { edit } from "../project/editing";
import { describeError, notify } from "../shell/notices";
import { act } from "./actions";
import { writtenSpecOf } from "./fact-list";
import { type Bench, currentBench } from "./workbench";

const spelt = (goal: readonly Condition[]): string[] => goal.map(formatCondition);

/** Whether the goal on screen was picked in this session, and would be missing from a save or an export. */
export const isGoalUnkept = ({ project, world }: Bench): boolean =>
  world.goals.at(-1)?.trigger === undefined && spelt(goalOf(project, world)).join() !== spelt(project.goal).join();

/** Recordings and runs are judged by the project's goal, and a lesson's project is its author's, so these take none. */
const takesGoal = ({ project, isRecording, run, recordedUnder }: Bench): boolean =>
  project.goal.length === 0 && !project.lesson && !isRecording && !run && recordedUnder !== "shown";

/** Writes a goal into the project's world file, as one undoable step. */
export function keepGoal(app: App, conditions: readonly Condition[]): Promise<void> {
  const value = conditions.length > 0 ? spelt(conditions) : undefined;
  return edit(app, "setting the project's goal", [{ op: "set", kind: "world", name: "", field: "goal", value }]);
}

/** A project with no goal takes this one. Otherwise it is the session's alone. `{kind}` stands for each object. */
export async function setGoal(app: App, conditions: readonly Condition[]): Promise<void> {
  if (conditions.length > 0 && takesGoal(currentBench(app))) {
    await keepGoal(app, conditions).catch((error: unknown) =>
      notify(app, "warning", `The goal is set for this session only: ${describeError(error)}`),
    );
  }
  await act(app, (world) => {
    const { project } = currentBench(app);
    const wanted = spelt(conditions.flatMap((condition) => conditionsFor(project.objects, condition)));
    const followsProject = world.goals.length === 0 && spelt(project.goal).join() === wanted.join();
    return followsProject ? [] : [{ at: world.clock, type: "goal", conditions: wanted }];
  });
}

/** With `kinds`, it may hold `{kind}`. */
export function typedGoal(project: Project, text: string, kinds = false): Parsed<Condition> {
  const read = parseCondition(text, { kinds });
  const stray = read.ok ? kindsIn(read.value).find((kind) => !project.objects.has(kind)) : undefined;
  if (stray !== undefined) return { ok: false, problem: `there is no kind of object named ${stray}` };
  if (!read.ok || !("value" in read.value) || "placeholder" in read.value) return read;
  const { key, value } = read.value;
  const spec = writtenSpecOf(project, key);
  return admitLiteral(spec, value) === undefined
    ? { ok: false, problem: `${key} takes ${describeValues(spec)}` }
    : read;
}
