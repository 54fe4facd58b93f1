import { useSelector } from "@xstate/react";
import { CircleDot, LockOpen, Play } from "lucide-react";
import { memo, type ReactNode } from "react";
import { critique, unblock, withdrawCritique } from "../../app/advice/critique";
import { type Advice, useLiveAdvice } from "../../app/advice/live-advice";
import { isRunning, loopOf, runByHand } from "../../app/advice/loop";
import { toggleBreakpoint, useBreakpoints } from "../../app/advice/navigator-settings";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { type Action, actionKey, argsOf, formatAction, type NamedAction, namedAction } from "../../model";
import { describeWhyNot, type WhyNot } from "../../planner";
import { loggedActionKey } from "../../world";
import { Button } from "../widgets/Button";
import { Glossed } from "../widgets/Glossed";
import { ConditionLinks } from "./ConditionLinks";
import { Explained, questionAbout } from "./Explained";
import { Purpose, Reason, Warnings } from "./Headline";
import { OtherPlan } from "./LivePlan";
import { OutcomeChoice } from "./LoopBar";
import { StopNotice } from "./LoopStatus";
import { whyItWaits } from "./Waiting";
import "./navigator.css";

interface WhyProps {
  advice: Advice;
  action: Action;
}

/** Whether the action is the advised one, and its first place in the plan, or -1. */
function standingOf({ advice: { bench, decision }, action }: WhyProps): { isNext: boolean; index: number } {
  const isIt = (named: NamedAction): boolean => loggedActionKey(bench.project, named) === actionKey(action);
  const { skill, args, waitMs, plan } = decision;
  return { isNext: skill !== undefined && !waitMs && isIt({ skill, args }), index: plan?.steps.findIndex(isIt) ?? -1 };
}

function Why({ advice, action }: WhyProps): ReactNode {
  const app = useApp();
  const { plan, basis } = advice.decision;
  const { isNext, index } = standingOf({ advice, action });
  if (isNext) {
    return (
      <>
        <Reason decision={advice.decision} />
        <Warnings advice={advice} />
      </>
    );
  }
  if (!plan || basis === "goal-reached") return <p>It {whyItWaits(advice, action)}.</p>;
  if (index >= 0) {
    return (
      <p>
        It is step {index + 1} of the plan. <Purpose plan={plan} index={index} />
      </p>
    );
  }
  return (
    <Explained<WhyNot>
      key={actionKey(action)}
      advice={advice}
      ask={(host) => host.whyNot(questionAbout(app, advice, plan), namedAction(action))}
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

function Explanation({ action }: { action: Action }): ReactNode {
  const { advice, isOutdated } = useLiveAdvice();
  if (!advice) return null;
  const { isNext, index } = standingOf({ advice, action });
  return (
    <div className="advice" aria-busy={isOutdated}>
      <h3 className="eyebrow">
        {isNext || index >= 0 ? "Why" : "Why not"} this {argsOf(action) ? "action" : "skill"}?
      </h3>
      <Why advice={advice} action={action} />
    </div>
  );
}

/** What the user can do with one action, and where it stands in the plan. A breakpoint is for its whole skill. */
export const SkillActions = memo(function SkillActions({ action }: { action: Action }): ReactNode {
  const app = useApp();
  const [{ name }, key, named] = [action.skill, actionKey(action), namedAction(action)];
  const noun = named.args ? "action" : "skill";
  const isBlocked = useBench(({ world }) => world.blocked.has(key));
  const isUnderWay = useBench(({ world }) => world.running.has(key));
  const isSkipped = useBench(({ world }) => world.critique.skipped.includes(key));
  const isForced = useBench(({ world }) => world.critique.forced === key);
  const hasBreakpoint = useBreakpoints(({ skills }) => skills.includes(name));
  const isLoopRunning = useSelector(loopOf(app), isRunning);
  return (
    <section className="stack" aria-label="Skill actions">
      <div className="row wrap">
        <Button
          look="primary"
          icon={Play}
          disabled={isLoopRunning}
          onClick={() => runByHand(app, action.skill, named.args)}
        >
          {`${isUnderWay ? "Finish" : "Run"} this ${noun}`}
        </Button>
        <span className="grow" />
        <OutcomeChoice />
      </div>
      <div className="row wrap">
        {isBlocked && (
          <Button icon={LockOpen} tip="Let it run again" onClick={() => unblock(app, named)}>
            Unblock
          </Button>
        )}
        <Button
          tip={`A skipped ${noun} is left out of every plan`}
          onClick={() => (isSkipped ? withdrawCritique(app, named) : critique(app, "skip", named))}
        >
          {isSkipped ? "Stop skipping" : "Skip"}
        </Button>
        <Button
          tip={`A forced ${noun} goes first, as soon as it can run`}
          onClick={() => (isForced ? withdrawCritique(app, named) : critique(app, "force", named))}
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
      <StopNotice action={formatAction(action)} />
      <Explanation action={action} />
    </section>
  );
});
