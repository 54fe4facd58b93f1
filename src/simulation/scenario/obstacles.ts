import {
  type Action,
  actionKey,
  type Condition,
  type FactCondition,
  formatAction,
  formatCondition,
  isRule,
  requirementsOf,
  satisfies,
  specOf,
  spread,
  type Value,
} from "../../model";
import { barOf, standaloneNeedsOf } from "../../planner";
import { beliefOf, loggedActionKey } from "../../world";
import type { Environment } from "./environment";
import type { FactState, Failure, SkillFailure } from "./failure";
import { hiddenValue, isAgentsOwn } from "./mistakes";
import { Suppliers } from "./suppliers";

/** By `actionKey`, the failure after which it had no retries left. */
export type FinalFailures = ReadonlyMap<string, SkillFailure & { seq: number }>;

/** A failed skill or an unmet condition that stands between the agent and its goal. */
interface Obstacle {
  failure: Failure;
  /** The event at which it arose. Undefined if it was there from the start. */
  seq: number | undefined;
  /** The conditions that the agent would have without it. */
  withholds: string[];
}

/** A condition on the way to the goal that the agent does not believe. */
interface Need {
  condition: Condition;
  /** Undefined for the goal's own. */
  neededBy: Action | undefined;
  suppliers: Action[];
}

const gateOf = ({ project, world }: Environment, action: Action): readonly Condition[] =>
  standaloneNeedsOf(project, world, action);

/** The conditions that the agent lacks on the way to a goal, by their text, nearest to the goal first. */
function needsOf(environment: Environment, all: Suppliers, goal: readonly Condition[]): Map<string, Need> {
  const needs = new Map<string, Need>();
  const add = (conditions: readonly Condition[], neededBy?: Action): void => {
    for (const condition of conditions) {
      const text = formatCondition(condition);
      if (!needs.has(text) && !environment.holds(condition, "belief"))
        needs.set(text, { condition, neededBy, suppliers: all.of(condition) });
    }
  };
  add(requirementsOf(goal));
  for (const { suppliers } of needs.values()) {
    for (const action of suppliers)
      if (!barOf(environment.project, environment.world, action)) add(gateOf(environment, action), action);
  }
  return needs;
}

/** The needs that no order of skills can meet, even if `granted` were given and no step undid another. */
function outOfReach(
  environment: Environment,
  needs: ReadonlyMap<string, Need>,
  granted: readonly string[],
): Set<string> {
  const { project, world } = environment;
  const left = new Set([...needs.keys()].reverse().filter((text) => !granted.includes(text)));
  const canRun = (action: Action): boolean =>
    !barOf(project, world, action) &&
    gateOf(environment, action).every((condition) => !left.has(formatCondition(condition)));
  for (let before = -1; left.size !== before; ) {
    before = left.size;
    for (const text of left) if (needs.get(text)?.suppliers.some(canRun)) left.delete(text);
  }
  return left;
}

/** The last report on a condition's fact. `bad` is the first since which every report came while it was false. */
function readingsOf(
  { project, events }: Environment,
  condition: FactCondition,
): { last?: number; bad?: [number, Value] } {
  const { key } = condition;
  const found: ReturnType<typeof readingsOf> = {};
  let truth = hiddenValue(project, key, undefined) ?? false;
  for (const [index, event] of events.entries()) {
    if (event.type === "truth" && event.key === key) truth = event.value;
    if (event.type !== "observe" || event.key !== key) continue;
    found.last = index + 1;
    found.bad = satisfies(condition, truth, specOf(project, key)) ? undefined : (found.bad ?? [index + 1, truth]);
  }
  return found;
}

function unmetCondition(environment: Environment, { condition, neededBy, suppliers }: Need): Obstacle {
  const { project, world, writtenBy } = environment;
  const need = { condition, neededBy: neededBy && formatAction(neededBy) };
  const withholds = [formatCondition(condition)];
  const keys = environment.keysRead([condition], "belief");
  const isMisread = (key: string): boolean => {
    const { status, value } = beliefOf(project, world, key);
    return status !== "known" || value !== environment.trueValue(key);
  };
  const key = keys.find(isMisread) ?? keys[0];
  const { last, bad } = isRule(condition)
    ? { last: key === undefined ? undefined : writtenBy.belief.get(key), bad: undefined }
    : readingsOf(environment, condition);
  if (key === undefined || bad || !environment.holds(condition, "truth")) {
    const facts = bad && key ? [{ key, truth: bad[1] }] : environment.factsRead([condition], "truth");
    const isHidden = (fact: FactState): boolean => writtenBy.truth.has(fact.key) && !isAgentsOwn(project, fact.key);
    // With nothing of the hidden world behind it, it is a gap among the skills.
    const isGap = !bad && (suppliers.length > 0 || !facts.some(isHidden));
    return { failure: { kind: "untrue-need", ...need, facts, isGap }, seq: bad?.[0], withholds };
  }
  const belief = beliefOf(project, world, key);
  return { failure: { kind: "unbelieved-need", ...need, key, belief }, seq: last, withholds };
}

function failedAction(
  { project, events }: Environment,
  action: Action,
  failures: FinalFailures,
  withholds: string[],
): Obstacle {
  const key = actionKey(action);
  const seq = events.findLastIndex((event) => event.type === "skill" && loggedActionKey(project, event) === key) + 1;
  const final = failures.get(key);
  return {
    failure: { kind: "skill", skill: formatAction(action), failure: final?.seq === seq ? final : undefined },
    seq: seq || undefined,
    withholds,
  };
}

/** What stands in the way of these needs, earliest first. */
function obstaclesTo(environment: Environment, needs: readonly Need[], failures: FinalFailures): Obstacle[] {
  const { project, world } = environment;
  const isFailed = (action: Action): boolean => world.blocked.has(actionKey(action));
  const failed = new Map(
    needs.flatMap(({ suppliers }) => suppliers.filter(isFailed).map((action) => [actionKey(action), action])),
  );
  const suppliedBy = (key: string): string[] =>
    needs
      .filter(({ suppliers }) => suppliers.map(actionKey).includes(key))
      .map(({ condition }) => formatCondition(condition));
  const roots = needs.filter(({ suppliers }) =>
    suppliers.every((action) => barOf(project, world, action) && !isFailed(action)),
  );
  return [
    ...roots.map((need) => unmetCondition(environment, need)),
    ...[...failed].map(([key, action]) => failedAction(environment, action, failures, suppliedBy(key))),
  ].sort((a, b) => (a.seq ?? 0) - (b.seq ?? 0));
}

/**
 * Finds what cost the agent its goal: the obstacle that closed the last way there. So a failure that a fallback made
 * up for is not blamed, nor one that came when the run was already lost. Undefined if a way is still open.
 */
export function decisiveObstacle(
  environment: Environment,
  goal: readonly Condition[],
  failures: FinalFailures,
  hasGivenUp: boolean,
): Obstacle | undefined {
  const suppliers = new Suppliers(environment);
  if (!suppliers.isComplete) return undefined;
  const needs = needsOf(environment, suppliers, goal);
  const wanted = requirementsOf(goal).map(formatCondition);
  const unreachable = outOfReach(environment, needs, []);
  const waitsFor = (text: string): string[] =>
    (needs.get(text)?.suppliers ?? [])
      .filter((action) => !barOf(environment.project, environment.world, action))
      .flatMap((action) => gateOf(environment, action).map(formatCondition))
      .filter((other) => unreachable.has(other));
  const lost = wanted.filter((text) => unreachable.has(text));
  if (lost.length === 0) {
    // The ways that are left may undo their own needs, which only the planner sees.
    const obstacles = hasGivenUp ? obstaclesTo(environment, [...needs.values()], failures) : [];
    return obstacles.findLast(({ seq }) => seq !== undefined);
  }
  const blocking = [...spread(lost, waitsFor)].flatMap((text) => needs.get(text) ?? []);
  const obstacles = obstaclesTo(environment, blocking, failures);
  const granted: string[] = [];
  return obstacles.findLast(({ withholds }) => {
    granted.push(...withholds);
    const left = outOfReach(environment, needs, granted);
    return !lost.some((text) => left.has(text));
  });
}
