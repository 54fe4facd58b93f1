import { Timer } from "lucide-react";
import { type ReactNode, useState } from "react";
import { machineSignals } from "../../app/session/fact-list";
import { useBench, useProject, useWorld } from "../../app/session/workbench";
import { formatAge, type Machine } from "../../model";
import { describeMachineCycle, describeTransitionCause, pendingDelays } from "../../world";
import { Badge } from "../widgets/Badge";
import { Link } from "../widgets/links";
import { Empty } from "../widgets/Section";
import { When } from "../widgets/When";
import { EventLink } from "./EventLink";
import { SignalButton } from "./SignalButton";
import { Statechart } from "./Statechart";
import "./reactions.css";

function MachineStatus({ machine }: { machine: Machine }): ReactNode {
  const world = useWorld();
  const notes = useBench((bench) => bench.notes);
  const run = world.machines.get(machine.name);
  const [delay] = run ? pendingDelays(machine, run) : [];
  const move = notes.findLast((note) => note.kind === "transition" && note.machine === machine.name);
  const cycle = notes.findLast((note) => note.kind === "cycle" && note.machines.includes(machine.name));
  return (
    <>
      {cycle?.kind === "cycle" && (
        <p className="callout small" data-tone="bad" role="alert">
          <EventLink seq={cycle.seq}>
            <When {...cycle} />
          </EventLink>{" "}
          {describeMachineCycle(cycle)}
        </p>
      )}
      <p className="muted small">
        {move?.kind === "transition" ? (
          <>
            Left {move.from} at{" "}
            <EventLink seq={move.seq}>
              <When {...move} />
            </EventLink>{" "}
            ({describeTransitionCause(move.cause)}).
          </>
        ) : (
          machine.description
        )}
      </p>
      {delay && (
        <p className="row small">
          <Timer className="muted" /> A delay ends in {formatAge(delay.dueAt - world.clock)}
        </p>
      )}
    </>
  );
}

export function MachinesPanel(): ReactNode {
  const { machines } = useProject();
  const runs = useBench(({ world }) => world.machines);
  const [chosen, setChosen] = useState<string>();
  const machine = machines.find(({ name }) => name === chosen) ?? machines[0];
  if (!machine) {
    return (
      <Empty>
        A state machine keeps a mode, such as idle or charging, as a fact. Add one under <code>machines</code> in
        world.yaml, or open the Home robot example.
      </Empty>
    );
  }
  return (
    <div className="reactions">
      <section className="machine-side scroll" aria-label={`Machine ${machine.name}`}>
        {machines.length > 1 && (
          <select
            className="input"
            aria-label="Machine"
            value={machine.name}
            onChange={(event) => setChosen(event.target.value)}
          >
            {machines.map(({ name }) => (
              <option key={name} value={name}>
                {name}: {runs.get(name)?.path}
              </option>
            ))}
          </select>
        )}
        <p className="row wrap">
          <Link kind="fact" id={machine.name} />
          <Badge tone="accent" term="machine">
            {runs.get(machine.name)?.path}
          </Badge>
        </p>
        <MachineStatus machine={machine} />
        <div className="row wrap">
          {machineSignals(machine).map((name) => (
            <SignalButton key={name} name={name} />
          ))}
        </div>
      </section>
      <Statechart machine={machine} />
    </div>
  );
}
