import type { CallEnding, Skill, ToolResultEvent } from "../../model";
import { chainOf, type Finding, momentOf, type SkillRun } from "./finding";
import type { Wording } from "./wording";

interface HiddenFailure {
  run: SkillRun;
  exit: CallEnding["exit"];
  /** The facts that the failure wrote. */
  keys: readonly string[];
  causes: string[];
}

/** Whether a call reported success although this skill failed in it. */
export function isHidden({ match }: Skill, exit: CallEnding["exit"], { outcome }: ToolResultEvent): boolean {
  // A program that runs commands, such as Codex's `exec`, reports its own success and not theirs.
  const isOfProgram = match?.runs !== undefined && exit === undefined;
  return outcome === "succeeded" && exit !== "own" && !isOfProgram;
}

/** Keeps the failures that only a call's output showed, for as long as they are proved to stand. */
export class HiddenFailures {
  standing: HiddenFailure[] = [];

  doubt(key: string): void {
    this.standing = this.standing.filter(({ keys }) => !keys.includes(key));
  }

  /** A run of the same skill did not fail. A failure in that very call stands. */
  mend({ skill, call }: SkillRun): void {
    this.standing = this.standing.filter(({ run }) => run.skill !== skill || run.call.seq === call.seq);
  }

  findings(wording: Wording): Finding[] {
    return this.standing.map(({ run, exit, causes }) => ({
      ...momentOf(run.call),
      code: "hidden-failure",
      severity: "warning",
      skill: run.skill,
      rule: undefined,
      keys: [],
      causes,
      occurrences: [],
      message: wording.hiddenFailure(run, exit === "piped"),
      chain: chainOf([run]),
    }));
  }
}
