import type { ReactNode } from "react";
import type { RegisterMachine } from "../../app/model/context";
import type { Register } from "../../context";
import { figure, plural, type RegisterName } from "../../model";
import { Tip } from "../widgets/Tip";
import { Gauge } from "./parts";

const MEANINGS: Record<RegisterName, { title: string; rule: string }> = {
  R_System: { title: "Rules", rule: "Instructions, and the skills that may run now. The model cannot change it." },
  R_IP: { title: "Next step", rule: "The instruction pointer: the goal, what is done, and the step to take now." },
  R_State: { title: "What is true", rule: "Facts and the model's notes. A new value replaces the old one." },
  R_Working: {
    title: "Tool output",
    rule: "What the last tool printed, cut to fit. It is cleared once it has been read.",
  },
  R_CallStack: {
    title: "Paused goals",
    rule: "A sub-goal saves the goal and the notes here. Returning brings them back.",
  },
};

/** What a slot holds, in a few words, and whether something has just happened to it. */
function contents({ name, dropped }: Register, { output, changed, frames, cycle }: RegisterMachine): [string, boolean] {
  const cut = (noun: string): string => (dropped > 0 ? `; ${plural(dropped, noun)} left out` : "");
  switch (name) {
    case "R_System":
      return [`Instructions and allowed skills${cut("line")}`, false];
    case "R_IP":
      return cycle.refusals.length > 0
        ? [`Tells the model of ${plural(cycle.refusals.length, "refusal")}`, true]
        : [`The goal, and how far it has got${cut("line")}`, false];
    case "R_State":
      return [
        `${changed.length > 0 ? `${plural(changed.length, "fact")} changed` : "Facts and notes"}${cut("fact")}`,
        changed.length > 0,
      ];
    case "R_Working":
      return output.lines === 0
        ? ["Empty until a tool prints something", false]
        : [
            `${plural(output.lines, "line")} came in, ${dropped > 0 ? figure(output.lines - dropped) : "all"} kept`,
            true,
          ];
    case "R_CallStack":
      return frames === 0
        ? ["Empty until a sub-goal begins", false]
        : [`${plural(frames, "goal")} waiting${cut("line")}`, true];
  }
}

interface SlotsProps {
  machine: RegisterMachine;
  chosen?: RegisterName;
  onChoose(name: RegisterName): void;
}

export function Slots({ machine, chosen, onChoose }: SlotsProps): ReactNode {
  return (
    <ul className="context-slots" aria-label="Registers">
      {machine.prompt.registers.map((register) => {
        const { name, tokens, budget } = register;
        const [text, isActive] = contents(register, machine);
        return (
          <li key={name} data-slot={name} data-active={isActive}>
            <Tip text={MEANINGS[name].rule}>
              <button type="button" aria-current={name === chosen} onClick={() => onChoose(name)}>
                <span className="row">
                  <strong>{MEANINGS[name].title}</strong>
                  <code className="muted grow truncate">{name}</code>
                  <span className="muted small figures">
                    {figure(tokens)} / {figure(budget)}
                  </span>
                </span>
                <span className="context-holds small truncate">{text}</span>
              </button>
            </Tip>
            <Gauge label={name} {...register} />
          </li>
        );
      })}
    </ul>
  );
}
