import { actionKey, type Instant, type Project, type Skill } from "../../model";
import { needsOutput, observedKeysOf } from "../../planner";
import { loggedCondition, truthOf, type World } from "../../world";
import type { Decision } from "../deliberation";

/** What a step does to the agent's patience: `work` and `look` renew it, a `detour` pauses it, and `wait` uses it up. */
type StepKind = "work" | "look" | "detour" | "wait";

/** No steps or waits are known to lead to the goal, so only news can help. */
const needsNews = ({ plan }: Pick<Decision, "plan">): boolean =>
  plan?.status === "unreachable" || (plan?.status === "budget" && plan.limit?.kind === "time");

/** Tells an agent that is getting somewhere from one that only keeps busy, and says since when it has been stuck. */
export class Patience {
  stuckSince: Instant;
  readonly #project: Project;
  /** Conditions that the agent needed or hoped to find, and has not believed since. */
  readonly #disappointments = new Set<string>();
  /** The actions that have run since the agent last got anywhere. */
  readonly #tried = new Set<string>();
  /** What the step that has just ended was planned to find. */
  #hopes: readonly string[] = [];
  #step: { action: string; kind: StepKind; assumes: readonly string[] } | undefined;

  constructor(project: Project, startedAt: Instant) {
    this.#project = project;
    this.stuckSince = startedAt;
  }

  /** Whether the step under way only passes the time. */
  get isWaiting(): boolean {
    return this.#step?.kind === "wait";
  }

  /** Notes the agent's choice. True if it has nothing new to try, so that it gives up once its patience is over. */
  isStuck(world: World, decision: Decision): boolean {
    const { plan } = decision;
    const isBelieved = (condition: string): boolean =>
      truthOf(this.#project, world, loggedCondition(condition)) === "true";
    for (const condition of [...this.#disappointments].filter(isBelieved)) {
      this.#disappointments.delete(condition);
      this.#tried.clear();
    }
    for (const condition of [...this.#hopes, ...(plan?.missing ?? [])]) {
      if (!isBelieved(condition)) this.#disappointments.add(condition);
    }
    this.#hopes = [];
    const skill = this.#project.skills.get(decision.skill ?? "");
    if (decision.waitMs) this.#step = undefined;
    if (!skill || decision.waitMs) return false;
    const assumes = plan?.steps[0]?.skill === skill.name ? plan.steps[0].assumes : [];
    const action = actionKey({ skill, args: decision.args });
    this.#step = { action, kind: this.#kindOf(world, decision, skill, action), assumes };
    return this.isWaiting && (needsNews(decision) || this.#tried.has(action));
  }

  /** To be called when the chosen step has ended. */
  spend(startedAt: Instant, endedAt: Instant, hasSucceeded: boolean): void {
    if (!this.#step) return;
    const { action, kind, assumes } = this.#step;
    if (kind === "detour") this.stuckSince += endedAt - startedAt;
    else if (kind !== "wait") this.stuckSince = endedAt;
    if (kind === "work" || kind === "detour") this.#tried.clear();
    // A failed try has its own bound: the retries.
    if (!hasSucceeded) return;
    if (kind === "look" || kind === "wait") this.#tried.add(action);
    this.#hopes = assumes;
  }

  #kindOf(world: World, { plan, basis }: Decision, skill: Skill, action: string): StepKind {
    const { name, postconditions, lets } = skill;
    if (needsNews({ plan })) return "wait";
    const onlyLooks = observedKeysOf(skill).length > 0 && postconditions.every((effect) => needsOutput(effect, lets));
    const isNew = !world.completed.has(name);
    if (isNew && !onlyLooks) return "work";
    const hopesAgain = plan?.steps.some(({ assumes }) => assumes.some((hope) => this.#disappointments.has(hope)));
    if (hopesAgain || (basis === "selector" && !isNew)) return "wait";
    if (onlyLooks) return this.#tried.has(action) ? "wait" : "look";
    return world.goals.at(-1)?.trigger === undefined ? "work" : "detour";
  }
}
