import { useSelector } from "@xstate/react";
import { CircleDot, LockOpen, Play } from "lucide-react";
import { memo, type ReactNode } from "react";
import { critique, unblock, withdrawCritique } from "../../app/advice/critique";
import { type Advice, useLiveAdvice } from "../../app/advice/live-advice";
import { isRunning, loopOf, runByHand } from "../../app/advice/loop";
import { toggleBreakpoint, useBreakpoints } from "../../app/advice/navigator-settings";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import type { Skill } from "../../model";
import { describeWhyNot, type WhyNot } from "../../planner";
import { Button } from "../widgets/Button";
import { Glossed } from "../widgets/Glossed";
import { ConditionLinks } from "./ConditionLinks";
import { Explained, questionAbout } from "./Explained";
import { Purpose, Reason } from "./Headline";
import { OtherPlan } from "./LivePlan";
import { OutcomeChoice } from "./LoopBar";
import { StopNotice } from "./LoopStatus";
import { whyItWaits } from "./Waiting";
import "./navigator.css";

function Why({ advice, skill }: { advice: Advice; skill: Skill }): ReactNode {
  const app = useApp();
  const { plan, basis, skill: next } = advice.decision;
  if (next === skill.name) return <Reason decision={advice.decision} />;
  if (!plan || basis === "goal-reached") return <p>It {whyItWaits(advice, skill)}.</p>;
  const index = plan.steps.findIndex((step) => step.skill === skill.name);
  if (index >= 0) {
    return (
      <p>
        It is step {index + 1} of the plan. <Purpose plan={plan} index={index} />
      </p>
    );
  }
  return (
    <Explained<WhyNot>
      key={skill.name}
      advice={advice}
      ask={(host) => host.whyNot(questionAbout(app, advice, plan), skill.name)}
    >
      {(answer) => (
        <>
          <p>
            It <Glossed isAlone>{(mark) => describeWhyNot(answer, mark)}</Glossed>.
          </p>
          {"missing" in answer && answer.missing.length > 0 && (
            <p>
              Missing: <ConditionLinks conditions={answer.missing} />
            </p>
          )}
          {answer.kind === "dearer" && <OtherPlan advice={advice} plan={answer.plan} />}
        </>
      )}
    </Explained>
  );
}

function Explanation({ skill }: { skill: Skill }): ReactNode {
  const { advice, isOutdated } = useLiveAdvice();
  if (!advice) return null;
  const { plan, skill: next } = advice.decision;
  const isUsed = next === skill.name || plan?.steps.some((step) => step.skill === skill.name);
  return (
    <div className="advice" aria-busy={isOutdated}>
      <h3 className="eyebrow">{isUsed ? "Why this skill?" : "Why not this skill?"}</h3>
      <Why advice={advice} skill={skill} />
    </div>
  );
}

/** What the user can do with one skill, and where it stands in the plan. */
export const SkillActions = memo(function SkillActions({ skill }: { skill: Skill }): ReactNode {
  const app = useApp();
  const { name } = skill;
  const isBlocked = useBench(({ world }) => world.blocked.has(name));
  const isUnderWay = useBench(({ world }) => world.running.has(name));
  const isSkipped = useBench(({ world }) => world.critique.skipped.includes(name));
  const isForced = useBench(({ world }) => world.critique.forced === name);
  const hasBreakpoint = useBreakpoints(({ skills }) => skills.includes(name));
  const isLoopRunning = useSelector(loopOf(app), isRunning);
  return (
    <section className="stack" aria-label="Skill actions">
      <div className="row wrap">
        <Button look="primary" icon={Play} disabled={isLoopRunning} onClick={() => runByHand(app, skill)}>
          {isUnderWay ? "Finish this skill" : "Run this skill"}
        </Button>
        <span className="grow" />
        <OutcomeChoice />
      </div>
      <div className="row wrap">
        {isBlocked && (
          <Button icon={LockOpen} tip="Let it run again" onClick={() => unblock(app, name)}>
            Unblock
          </Button>
        )}
        <Button
          tip="A skipped skill is left out of every plan"
          onClick={() => (isSkipped ? withdrawCritique(app, name) : critique(app, "skip", name))}
        >
          {isSkipped ? "Stop skipping" : "Skip"}
        </Button>
        <Button
          tip="A forced skill goes first, as soon as it can run"
          onClick={() => (isForced ? withdrawCritique(app, name) : critique(app, "force", name))}
        >
          {isForced ? "Stop forcing" : "Force next"}
        </Button>
        <Button
          icon={CircleDot}
          tip="A run pauses before this skill"
          aria-pressed={hasBreakpoint}
          onClick={() => toggleBreakpoint(app, "skills", name)}
        >
          Breakpoint
        </Button>
      </div>
      <StopNotice skill={name} />
      <Explanation skill={skill} />
    </section>
  );
});
