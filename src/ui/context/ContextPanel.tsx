import type { ReactNode } from "react";
import type { App } from "../../app/app";
import { useChosenRegister, useRegisterMachine } from "../../app/model/context";
import { useApp } from "../../app/use-app";
import { figure, type RegisterName } from "../../model";
import { Button } from "../widgets/Button";
import { Term } from "../widgets/Tip";
import { showContext } from "./commands";
import { Pending } from "./parts";
import { Slots } from "./Slots";

function showRegister(app: App, name?: RegisterName): void {
  useChosenRegister.of(app).setState({ name });
  showContext(app, "registers");
}

export default function ContextPanel(): ReactNode {
  const app = useApp();
  const { value: machine, failure } = useRegisterMachine();
  return (
    <div className="scroll context-panel">
      <div className="section">
        <div className="row wrap">
          <Button look="primary" onClick={() => showRegister(app)}>
            Open the registers
          </Button>
          <Button data-term="view" onClick={() => showContext(app, "views")}>
            Views
          </Button>
          <Button onClick={() => showContext(app, "tokens")}>Token chart</Button>
        </div>
        {machine && (
          <p className="muted">
            A model would read {figure(machine.prompt.tokens)} <Term of="token">tokens</Term> now, and never more than{" "}
            {figure(machine.prompt.budget)}. Its prompt is five slots, called <Term of="register">registers</Term>.
          </p>
        )}
      </div>
      {machine ? (
        <Slots machine={machine} onChoose={(name) => showRegister(app, name)} />
      ) : (
        <Pending failure={failure} />
      )}
    </div>
  );
}
