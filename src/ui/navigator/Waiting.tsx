import { type ReactNode, useMemo } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { skillStatus } from "../../app/advice/skill-status";
import {
  type Action,
  actionKey,
  actionOfKey,
  costOf,
  figure,
  formatNamedAction,
  isUnannotated,
  namedAction,
  type Skill,
} from "../../model";
import { barOf, bindAction, describeBar, nearestAction, readinessOf } from "../../planner";
import { actionCost, check, describeReasons, loggedActionKey, unmarked } from "../../world";
import { Glossed } from "../widgets/Glossed";
import { SKILL_LOOKS } from "../widgets/skill-looks";
import { VirtualList } from "../widgets/VirtualList";
import { ActionLink } from "./ActionLink";
import { Disclosure } from "./Disclosure";

const SHOWN_AT_FIRST = 4;

/** Completes "the action …", from the gate and the plan alone. The inspector has the answer that takes a search. */
export function whyItWaits({ bench: { project, world }, decision }: Advice, action: Action, mark = unmarked): string {
  const key = actionKey(action);
  if (world.running.has(key)) return "is running";
  const bar = barOf(project, world, action);
  if (bar) return describeBar(bar);
  const { allowed, reasons } = check(project, world, action);
  if (!allowed) return describeReasons(reasons, mark);
  if (isUnannotated(project, action.skill, decision.goal))
    return `has no ${mark("contract")} yet, so it is never advised`;
  if (decision.basis === "goal-reached") return "could run, but the goal already holds";
  const step = decision.plan?.steps.findIndex((planned) => loggedActionKey(project, planned) === key) ?? -1;
  if (step >= 0) return `could run now, and is step ${step + 1} of the plan`;
  if (decision.plan?.status === "solved") return "could run, but the plan does not need it";
  const picked = project.skills.get(decision.skill ?? "");
  if (!picked) return "could run, but would change nothing";
  const name = formatNamedAction(project, { skill: picked.name, args: decision.args });
  if (decision.basis === "forced") return `could run, but ${name} was forced`;
  const priceOf = (each: Action): number => actionCost(project, world, each) ?? costOf(each.skill);
  const extra = priceOf(action) - priceOf(bindAction(picked, decision.args));
  if (extra < 0) return "could run, but would change nothing";
  return `could run, but ${extra > 0 ? "costs more than" : "is passed over for"} ${name}`;
}

/** The action that speaks for a skill: one that runs or has failed, the plan's next, one that is ready, or the nearest. */
function leadingAction({ bench: { project, world }, decision }: Advice, skill: Skill): Action {
  if (skill.parameters.length === 0) return bindAction(skill, undefined);
  const held = [...world.running.keys(), ...world.blocked.keys()]
    .map((key) => actionOfKey(project, key))
    .find((action) => action?.skill.name === skill.name);
  const step = decision.plan?.steps.find((each) => each.skill === skill.name);
  if (held) return held;
  if (step) return bindAction(skill, step.args);
  return readinessOf(project, world, skill).ready[0] ?? nearestAction(project, world, skill);
}

/** The plan's later steps first, and finished skills last. */
function otherSkills({ bench: { project, world }, decision }: Advice): Skill[] {
  const planned = new Set(decision.plan?.steps.map(({ skill }) => skill));
  const rest = [...project.skills.keys()].filter((name) => !planned.has(name));
  const isDone = (name: string): boolean => world.completed.has(name);
  return [...planned, ...rest.filter((name) => !isDone(name)), ...rest.filter(isDone)].flatMap((name) =>
    name === decision.skill && !decision.waitMs ? [] : (project.skills.get(name) ?? []),
  );
}

function WaitingSkill({ advice, skill }: { advice: Advice; skill: Skill }): ReactNode {
  const { project, world } = advice.bench;
  const action = useMemo(() => leadingAction(advice, skill), [advice, skill]);
  const route = advice.decision.plan?.steps.map((step) => step.skill) ?? [];
  const status = skillStatus(project, world, skill, undefined, route);
  // A skill is ready if any of its actions is, but the row is about this one.
  const isShut = status === "ready" && !check(project, world, action).allowed;
  const { tone, label, icon: Icon } = SKILL_LOOKS[isShut ? "blocked" : status];
  return (
    <div className="waiting-skill">
      <Icon className="toned" data-tone={tone} role="img" aria-label={label} aria-hidden={false} />
      <p title={whyItWaits(advice, action)}>
        <ActionLink action={namedAction(action)} />{" "}
        <span className="muted">
          <Glossed>{(mark) => whyItWaits(advice, action, mark)}</Glossed>
        </span>
      </p>
    </div>
  );
}

export function Waiting({ advice }: { advice: Advice }): ReactNode {
  const skills = useMemo(() => otherSkills(advice), [advice]);
  if (skills.length === 0 || advice.decision.basis === "goal-reached") return null;
  return (
    <section className="section" aria-label="Why the others wait">
      <h3 className="eyebrow">Why the others wait</h3>
      <ul>
        {skills.slice(0, SHOWN_AT_FIRST).map((skill) => (
          <li key={skill.name}>
            <WaitingSkill advice={advice} skill={skill} />
          </li>
        ))}
      </ul>
      {skills.length > SHOWN_AT_FIRST && (
        <Disclosure title="More skills" aside={figure(skills.length - SHOWN_AT_FIRST)}>
          <div className="waiting-rest">
            <VirtualList label="The other skills" count={skills.length - SHOWN_AT_FIRST} rowHeight={22}>
              {(index) => <WaitingSkill advice={advice} skill={skills[index + SHOWN_AT_FIRST] as Skill} />}
            </VirtualList>
          </div>
        </Disclosure>
      )}
    </section>
  );
}
