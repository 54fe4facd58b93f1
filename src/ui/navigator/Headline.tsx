import {
  CircleCheckBig,
  CircleHelp,
  CircleSlash,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  Navigation,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { UNCHECKED_CAUSES } from "../../analysis";
import type { Advice } from "../../app/advice/live-advice";
import { useFindings } from "../../app/session/findings";
import { useBench } from "../../app/session/workbench";
import { doneKey, formatAge, formatCondition, labelOf, plural } from "../../model";
import { bindAction, type PlanResult } from "../../planner";
import type { Decision } from "../../simulation";
import { check, describeFound } from "../../world";
import { Glossed } from "../widgets/Glossed";
import { Term } from "../widgets/Tip";
import type { Tone } from "../widgets/tone";
import { ActionLink } from "./ActionLink";
import { ConditionLinks } from "./ConditionLinks";
import { Awaited, StepMarks } from "./PlanSteps";
import { POLICY_NAMES } from "./plan-wording";

interface VerdictProps {
  tone: Tone;
  icon: LucideIcon;
  title: ReactNode;
  children: ReactNode;
}

export function Verdict({ tone, icon: Icon, title, children }: VerdictProps): ReactNode {
  return (
    <div className="verdict" data-tone={tone} role="status">
      <Icon className="toned" />
      <h3>{title}</h3>
      <div>{children}</div>
    </div>
  );
}

/** What a step is in the plan for. */
export function Purpose({ plan, index }: { plan: PlanResult; index: number }): ReactNode {
  const supplies = plan.steps[index]?.supplies ?? [];
  const to = supplies[0]?.to;
  if (to === undefined) return null;
  const taker = plan.steps[to];
  const conditions = supplies.filter((supply) => supply.to === to).map(({ condition }) => condition);
  if (conditions.join() === doneKey(plan.steps[index]?.skill ?? "")) {
    return taker === undefined ? (
      "The goal is to get it done."
    ) : (
      <>
        <ActionLink action={taker} /> waits for it.
      </>
    );
  }
  return (
    <>
      It supplies <ConditionLinks conditions={conditions} />, which{" "}
      {taker === undefined ? "the goal" : <ActionLink action={taker} />} needs.
    </>
  );
}

/** Why the advised skill is the one. */
export function Reason({ decision: { basis, plan, policy, isLogged } }: { decision: Decision }): ReactNode {
  if (basis === "forced") return <p>You forced it to run next.</p>;
  if (basis === "plan" && plan?.steps[0]) {
    const kind = plan.optimal ? POLICY_NAMES[policy] : "plan";
    return (
      <>
        <p>
          {isLogged ? "It is next in" : "It starts"} the {kind}. <Purpose plan={plan} index={0} />
        </p>
        <StepMarks step={plan.steps[0]} />
      </>
    );
  }
  const caveat = plan ? "It is not known to lead to the goal." : "Pick a goal at the top to get a plan.";
  return (
    <p>
      The <Term of="greedy">greedy selector</Term> picks it: the cheapest skill that can run and would change something.{" "}
      {policy === "greedy" ? "It may not lead to the goal." : caveat}
    </p>
  );
}

/** A recorded agent's goal may hold from the start, or by a broken rule, so it is good news only after a clean audit. */
function GoalHolds({ goal }: Pick<Decision, "goal">): ReactNode {
  const { isReady, callCount, findingCount, unchecked } = useFindings();
  const isAwaited = useBench(({ isRecording }) => isRecording) && !isReady;
  const holds = (
    <>
      <ConditionLinks conditions={[...new Set(goal.map(formatCondition))]} /> {goal.length === 1 ? "holds" : "hold"}
    </>
  );
  if (isAwaited) {
    return (
      <Verdict tone="neutral" icon={LoaderCircle} title="Checking the recording">
        {holds}.
      </Verdict>
    );
  }
  if (findingCount > 0) {
    return (
      <Verdict tone="warn" icon={TriangleAlert} title={plural(findingCount, "finding")}>
        {holds} here, but the audit found fault with this session. See Findings.
      </Verdict>
    );
  }
  if (callCount > 0 && unchecked) {
    return (
      <Verdict tone="neutral" icon={CircleHelp} title="Not checked">
        {holds}, which says nothing of the agent's work: {UNCHECKED_CAUSES[unchecked]}. See Findings.
      </Verdict>
    );
  }
  return (
    <Verdict tone="good" icon={CircleCheckBig} title="Goal reached">
      {holds}. Pick another goal, or scrub back to see how it went.
    </Verdict>
  );
}

/** The warnings that the advised action would break. They close no gate, so nothing else here tells of them. */
export function Warnings({ advice: { bench, decision } }: { advice: Advice }): ReactNode {
  const skill = bench.project.skills.get(decision.skill ?? "");
  if (!skill || decision.waitMs) return null;
  return check(bench.project, bench.world, bindAction(skill, decision.args)).warnings.map((warning) => (
    <p key={warning.index} className="callout" data-tone="warn">
      <strong className="toned">Warning:</strong> {labelOf(warning.condition)} is{" "}
      <Glossed isAlone>{(mark) => describeFound(warning, mark)}</Glossed>. {warning.say} A warning does not stop the
      skill.
    </p>
  ));
}

function Wait({ decision: { plan }, ms }: { decision: Decision; ms: number }): ReactNode {
  const step = plan?.steps[0];
  const awaits = step?.awaits ?? plan?.finalAwaits ?? [];
  return (
    <Verdict
      tone="accent"
      icon={Hourglass}
      title={
        <>
          Next: <Term of="wait">wait</Term> {formatAge(ms)}
        </>
      }
    >
      <p>
        Time passes
        <Awaited conditions={awaits} />. Then {step ? <ActionLink action={step} /> : "the goal"}{" "}
        {step ? "can run" : "holds"}. Step moves the clock on.
      </p>
    </Verdict>
  );
}

export function Headline({ advice }: { advice: Advice }): ReactNode {
  const { bench, decision } = advice;
  const { project, world } = bench;
  const { goal } = decision;
  const [running] = world.running.keys();
  if (running !== undefined) {
    return (
      <Verdict
        tone="accent"
        icon={LoaderCircle}
        title={
          <>
            Running: <ActionLink action={running} />
          </>
        }
      >
        <p>It has started. The next step writes its result into the world.</p>
      </Verdict>
    );
  }
  if (decision.basis === "goal-reached") return <GoalHolds goal={goal} />;
  if (decision.waitMs) return <Wait decision={decision} ms={decision.waitMs} />;
  if (decision.skill === undefined) {
    return (
      <Verdict tone="neutral" icon={CircleSlash} title="Nothing to run">
        {project.skills.size === 0
          ? "This project has no skills. Drop a folder of them on the page."
          : "No skill that can run would change anything. Change a fact in the World panel, or pick a goal."}
      </Verdict>
    );
  }
  return (
    <Verdict
      tone="accent"
      icon={Navigation}
      title={
        <>
          Next: <ActionLink action={{ skill: decision.skill, args: decision.args }} />
        </>
      }
    >
      <Reason decision={decision} />
      <Warnings advice={advice} />
    </Verdict>
  );
}
