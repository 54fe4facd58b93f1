import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { RegisterMachine } from "../../app/model/context";
import { plural } from "../../model";
import { CYCLE_PHASES, type CyclePhase, type Mark } from "../../world";
import { Glossed, Word } from "../widgets/Glossed";
import { Tip } from "../widgets/Tip";

const MEANINGS: Record<CyclePhase, string> = {
  fetch: "The five registers are joined into one prompt.",
  decode: "The model reads the prompt, and names a skill to run.",
  execute: "The gate checks the skill's preconditions. If they hold, it runs.",
  writeback: "The model keeps what matters as notes, and the tool's output is cleared.",
};

/** What has just happened, and what the next phase will do. */
function story({ cycle, output, sent }: RegisterMachine, mark: Mark): string {
  const printed = `${plural(output.lines, "line")}, about ${plural(output.tokens, "token")}`;
  if (cycle.count === 0) {
    return output.lines > 0
      ? `A tool printed ${printed}. Registers would hold only what fits, until the next model call.`
      : "A register is a slot of limited size in the prompt. The model reads these five, and never the history.";
  }
  switch (cycle.next) {
    case "decode":
      return `The ${mark("registers")} became a prompt of ${plural(sent?.tokens ?? 0, "token")}. Next the model answers it.`;
    case "execute":
      return `The model has answered. Next the ${mark("gate")} decides whether its call may run.`;
    case "writeback":
      if (output.lines > 0) return `The tool printed ${printed}. Next the model notes what matters.`;
      return cycle.refusals.length > 0
        ? `The ${mark("gate")} refused, so nothing ran. The reason goes into the next prompt.`
        : "The skill ran, and printed nothing. Next the model's notes are saved.";
    case "fetch":
      return cycle.refusals.length > 0
        ? "The cycle is over. The next prompt tells the model what was refused, and why."
        : "The cycle is over. Tool output is gone, and only facts and notes reach the next prompt.";
  }
}

export function PhaseStrip({ machine }: { machine: RegisterMachine }): ReactNode {
  const { next, count } = machine.cycle;
  const done = count > 0 && next === "fetch" ? CYCLE_PHASES.length : CYCLE_PHASES.indexOf(next);
  return (
    <div className="context-cycle">
      <ol className="context-phases" aria-label={count === 0 ? "No cycle yet" : `Cycle ${count}`}>
        {CYCLE_PHASES.map((phase, index) => (
          <li key={phase} aria-current={index === done - 1 && "step"}>
            <Tip text={MEANINGS[phase]}>
              <button type="button" aria-label={`${phase}: ${index < done ? "done" : "to come"}`}>
                {index < done ? <Check /> : <span className="figures">{index + 1}</span>}
                {phase}
              </button>
            </Tip>
          </li>
        ))}
      </ol>
      <p className="small">
        {count > 0 && (
          <strong>
            <Word of="cycle" isStop>
              Cycle
            </Word>{" "}
            {count}.{" "}
          </strong>
        )}
        <Glossed isAlone>{(mark) => story(machine, mark)}</Glossed>
      </p>
    </div>
  );
}
