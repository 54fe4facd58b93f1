import type { ReactNode } from "react";
import { type RegisterMachine, useChosenRegister, useRegisterMachine } from "../../app/model/context";
import { useApp } from "../../app/use-app";
import type { RegisterName } from "../../model";
import { PhaseStrip } from "./PhaseStrip";
import { PromptPane } from "./PromptPane";
import { Pending } from "./parts";
import { ProposerBar } from "./proposer/ProposerBar";
import { Slots } from "./Slots";

/** Where there is most to see. */
function busiest({ output, changed, cycle, hasStackChanged }: RegisterMachine): RegisterName | undefined {
  if (output.lines > 0) return "R_Working";
  if (hasStackChanged) return "R_CallStack";
  if (cycle.refusals.length > 0) return "R_IP";
  if (changed.length > 0) return "R_State";
  return cycle.count > 0 ? "R_IP" : undefined;
}

function Machine({ machine }: { machine: RegisterMachine }): ReactNode {
  const app = useApp();
  const pinned = useChosenRegister(({ name }) => name);
  const chosen = pinned ?? busiest(machine);
  const choose = (name: RegisterName): void =>
    useChosenRegister.of(app).setState({ name: name === pinned ? undefined : name });
  return (
    <>
      <PhaseStrip machine={machine} />
      <div className="context-machine">
        <Slots machine={machine} chosen={chosen} onChoose={choose} />
        <PromptPane machine={machine} chosen={chosen} />
      </div>
    </>
  );
}

export function RegistersTab(): ReactNode {
  const { value, failure } = useRegisterMachine();
  return (
    <div className="pane">
      <ProposerBar />
      {value ? <Machine machine={value} /> : <Pending failure={failure} />}
    </div>
  );
}
