import { useSelector } from "@xstate/react";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { loopOf, MOST_STEPS_IN_A_RUN } from "../../app/advice/loop";
import { describeError, isCancellation } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { formatAction } from "../../model";
import { describeBreakpoint, type LoopStop, PHASES, type Phase } from "../../simulation";
import { describeReason, unmarked } from "../../world";
import { Glossed, Word } from "../widgets/Glossed";
import { Label } from "../widgets/Tip";
import { termOf } from "../widgets/terms";
import type { Tone } from "../widgets/tone";

const PHASE_NAMES: Record<Phase, string> = {
  choose: "Choose",
  gate: "Gate",
  execute: "Execute",
  writeBack: "Write back",
};

const PHASE_STORIES: Record<Exclude<Phase, "choose">, (skill: string) => string> = {
  gate: (skill) => `Chose ${skill}. Next, the gate checks that everything it needs is true.`,
  execute: (skill) => `${skill} passed the gate. The next phase starts it.`,
  writeBack: (skill) => `${skill} has started. The next phase writes its result into the world.`,
};

/** Shown only to someone who goes phase by phase. */
export function PhaseStrip(): ReactNode {
  const app = useApp();
  const { stride, phase, choice, stop } = useSelector(loopOf(app), ({ context }) => context);
  if (stride !== "phase" || stop) return null;
  return (
    <div className="phases" role="status">
      <ol aria-label="Phases">
        {PHASES.map((each, index) => (
          <li key={each} aria-current={each === phase ? "step" : undefined}>
            {index < PHASES.indexOf(phase) && <Check />}
            <Label>{PHASE_NAMES[each]}</Label>
          </li>
        ))}
      </ol>
      {choice && phase !== "choose" && (
        <p className="muted">{PHASE_STORIES[phase](formatAction({ skill: choice.skill, args: choice.args }))}</p>
      )}
    </div>
  );
}

function describeStop(stop: LoopStop, mark = unmarked): [tone: Tone, title: string, detail: string] | undefined {
  switch (stop.reason) {
    case "goal_reached":
      return undefined;
    case "no_candidates":
      return ["warn", "Stopped", "no skill that can run would change anything"];
    case "max_iterations":
      return ["warn", "Stopped", `a run takes at most ${MOST_STEPS_IN_A_RUN} steps. Run again to go on`];
    case "execution_failure":
      return ["bad", "Stopped", `${stop.skill} failed`];
    case "user_aborted":
      return ["neutral", "Paused", "Step or Run goes on from here"];
    case "refused":
      return [
        "bad",
        "Refused",
        `${stop.skill} ${stop.reasons.map((reason) => describeReason(reason, mark)).join("; it ")}`,
      ];
    case "breakpoint":
      return ["info", "Paused at a breakpoint", describeBreakpoint(stop.hit, mark)];
    case "error":
      if (isCancellation(stop.error)) return ["neutral", "Stopped", "making the fork was cancelled"];
      return ["bad", "Stopped by an error", describeError(stop.error).replace(/\.$/, "")];
  }
}

/** Why the loop rests. With `action`, as it is shown, it leaves out the refusals of others. */
export function StopNotice({ action }: { action?: string }): ReactNode {
  const app = useApp();
  const stop = useSelector(loopOf(app), ({ context }) => context.stop);
  const described = stop && describeStop(stop);
  if (!described || (stop.reason === "refused" && action !== undefined && stop.skill !== action)) return null;
  const [tone, title] = described;
  return (
    <p className="callout" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <strong className="toned">
        <Word of={termOf(title)} isStop>
          {title}
        </Word>
        :
      </strong>{" "}
      <Glossed isAlone>{(mark) => describeStop(stop, mark)?.[2] ?? ""}</Glossed>.
    </p>
  );
}
