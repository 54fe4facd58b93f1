import { type Condition, conditionsFor, countFor, figure, kindsIn, LIMITS, type Project } from "../model";
import { InputError } from "../node/input-error";
import { goalOf, type World } from "../world";

/** The goal that `--goal` gives, with each `{kind}` written out, or else the session's or the project's. */
export function chosenGoal(
  project: Project,
  world: World,
  given: readonly Condition[] | undefined,
): readonly Condition[] {
  if (!given) return goalOf(project, world);
  return given.flatMap((condition) => {
    const kinds = kindsIn(condition);
    const unknown = kinds.find((kind) => !project.objects.has(kind));
    if (unknown !== undefined) throw new InputError(`--goal: there is no kind of object named ${unknown}`);
    if (countFor(project.objects, kinds) > LIMITS.factsOfKinds)
      throw new InputError(`--goal stands for more than the limit of ${figure(LIMITS.factsOfKinds)} conditions`);
    return conditionsFor(project.objects, condition);
  });
}
