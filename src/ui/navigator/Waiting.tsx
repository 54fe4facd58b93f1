import { type ReactNode, useMemo } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { skillStatus } from "../../app/advice/skill-status";
import { costOf, figure, isUnannotated, type Skill, stepOf } from "../../model";
import { barOf, describeBar } from "../../planner";
import { check, describeReasons, unmarked } from "../../world";
import { Glossed } from "../widgets/Glossed";
import { Link } from "../widgets/links";
import { SKILL_LOOKS } from "../widgets/skill-looks";
import { VirtualList } from "../widgets/VirtualList";
import { Disclosure } from "./Disclosure";
import { namesOf } from "./plan-wording";

const SHOWN_AT_FIRST = 4;

/** Completes "the skill …", from the gate and the plan alone. The inspector has the answer that takes a search. */
export function whyItWaits({ bench: { project, world }, decision }: Advice, skill: Skill, mark = unmarked): string {
  if (world.running.has(skill.name)) return "is running";
  const bar = barOf(project, world, stepOf(skill));
  if (bar) return describeBar(bar);
  const { allowed, reasons } = check(project, world, stepOf(skill));
  if (!allowed) return describeReasons(reasons, mark);
  if (isUnannotated(project, skill, decision.goal)) return `has no ${mark("contract")} yet, so it is never advised`;
  if (decision.basis === "goal-reached") return "could run, but the goal already holds";
  const step = decision.plan?.steps.findIndex((planned) => planned.skill === skill.name) ?? -1;
  if (step >= 0) return `could run now, and is step ${step + 1} of the plan`;
  if (decision.plan?.status === "solved") return "could run, but the plan does not need it";
  if (decision.basis === "forced") return `could run, but ${decision.skill} was forced`;
  const picked = project.skills.get(decision.skill ?? "");
  if (!picked || costOf(skill) < costOf(picked)) return "could run, but would change nothing";
  return `could run, but ${costOf(skill) > costOf(picked) ? "costs more than" : "is passed over for"} ${picked.name}`;
}

/** The plan's later steps first, and finished skills last. */
function otherSkills({ bench: { project, world }, decision }: Advice): Skill[] {
  const planned = new Set(decision.plan ? namesOf(decision.plan) : []);
  const rest = [...project.skills.keys()].filter((name) => !planned.has(name));
  const isDone = (name: string): boolean => world.completed.has(name);
  return [...planned, ...rest.filter((name) => !isDone(name)), ...rest.filter(isDone)].flatMap((name) =>
    name === decision.skill ? [] : (project.skills.get(name) ?? []),
  );
}

function WaitingSkill({ advice, skill }: { advice: Advice; skill: Skill }): ReactNode {
  const { project, world } = advice.bench;
  const { tone, label, icon: Icon } = SKILL_LOOKS[skillStatus(project, world, skill, undefined, [])];
  return (
    <div className="waiting-skill">
      <Icon className="toned" data-tone={tone} role="img" aria-label={label} aria-hidden={false} />
      <p title={whyItWaits(advice, skill)}>
        <Link kind="skill" id={skill.name} />{" "}
        <span className="muted">
          <Glossed>{(mark) => whyItWaits(advice, skill, mark)}</Glossed>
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
