import { Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useBench, useProject, useWorld } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { figure, formatAge, formatCondition, formatDuration, labelOf, plural, type Trigger } from "../../model";
import { truthOf } from "../../world";
import { askToAdd } from "../editor/item-questions";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { ConditionLink } from "../widgets/ConditionLink";
import { Link } from "../widgets/links";
import { Empty } from "../widgets/Section";
import { Term } from "../widgets/Tip";
import { TruthMark } from "../widgets/TruthMark";
import { When } from "../widgets/When";
import { ShareBar } from "./BeliefText";
import { EventLink } from "./EventLink";
import { SignalButton } from "./SignalButton";
import "./reactions.css";

const LLM = "llm";
const FIRINGS_SHOWN = 2;

function Firings({ name }: { name: string }): ReactNode {
  const state = useBench(({ world }) => world.triggers.get(name));
  const notes = useBench((bench) => bench.notes);
  if (state?.firedAt === undefined) return <span className="muted">not yet</span>;
  const fired = notes.filter((note) => note.kind === "fired" && note.trigger === name).slice(-FIRINGS_SHOWN);
  const moments = new Map(fired.reverse().map((note) => [`${note.seq} ${note.at}`, note]));
  return (
    <span className="row">
      <Badge tone="accent" icon={Zap}>
        {figure(state.firings)}×
      </Badge>
      {[...moments].map(([id, { seq, at }]) => (
        <EventLink key={id} seq={seq}>
          <When at={at} seq={seq} />
        </EventLink>
      ))}
      {moments.size === 0 && <When at={state.firedAt} seq={undefined} />}
    </span>
  );
}

function TriggerRow({ trigger }: { trigger: Trigger }): ReactNode {
  const project = useProject();
  const world = useWorld();
  const { name, on, when, wake, goal, cooldownMs } = trigger;
  const restMs = (world.triggers.get(name)?.firedAt ?? Number.NEGATIVE_INFINITY) + cooldownMs - world.clock;
  return (
    <tr data-trigger-row={name}>
      <th scope="row">
        <Link kind="trigger" id={name} />
      </th>
      <td>
        <span className="row wrap">
          {on !== undefined && <SignalButton name={on} />}
          {when.map((condition) => (
            <span key={formatCondition(condition)} className="trigger-condition">
              <TruthMark truth={truthOf(project, world, condition)} />
              <ConditionLink condition={condition} isCode />
            </span>
          ))}
        </span>
      </td>
      <td>
        {wake}
        {goal.length > 0 && (
          <p className="muted small">
            {world.goals.some((frame) => frame.trigger === name) ? "now pursuing" : "to reach"}{" "}
            {goal.map(labelOf).join(", ")}
          </p>
        )}
      </td>
      <td>
        <Firings name={name} />
      </td>
      <td className="muted">
        {restMs > 0 ? (
          <Badge tone="warn">{formatAge(restMs)} left</Badge>
        ) : cooldownMs > 0 ? (
          formatDuration(cooldownMs)
        ) : (
          "none"
        )}
      </td>
    </tr>
  );
}

/** The point of triggers: most events change the world without waking anyone, the costly model least of all. */
function WakeMeter(): ReactNode {
  const { triggers } = useProject();
  const events = useBench(({ world }) => world.position);
  const states = useBench(({ world }) => world.triggers);
  const wakes = new Map([[LLM, 0]]);
  for (const { name, wake } of triggers) wakes.set(wake, (wakes.get(wake) ?? 0) + (states.get(name)?.firings ?? 0));
  const most = Math.max(1, events, ...wakes.values());
  return (
    <section className="wake-meter scroll" aria-label="Events against wakes">
      <p>
        <strong>{plural(events, "event")}</strong> woke the LLM <strong>{plural(wakes.get(LLM) ?? 0, "time")}</strong>
      </p>
      <ul>
        <li data-tone="neutral">
          <span>events arrived</span>
          <ShareBar share={events / most} />
          <span>{figure(events)}</span>
        </li>
        {[...wakes].map(([module, count]) => (
          <li key={module} data-tone={module === LLM ? "accent" : "info"}>
            <span className="truncate">{module}</span>
            <ShareBar share={count / most} />
            <span>{figure(count)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function TriggersPanel(): ReactNode {
  const app = useApp();
  const { triggers } = useProject();
  if (triggers.length === 0) {
    return (
      <Empty action={<Button onClick={() => askToAdd(app, "trigger")}>Add a trigger</Button>}>
        A trigger wakes a module when a condition comes true. The Home robot example has three.
      </Empty>
    );
  }
  return (
    <div className="reactions">
      <div className="scroll">
        <table className="triggers" aria-label="Triggers">
          <thead>
            <tr className="eyebrow">
              <th scope="col">
                <Term of="trigger">Trigger</Term>
              </th>
              <th scope="col">When</th>
              <th scope="col">Wakes</th>
              <th scope="col">Fired</th>
              <th scope="col">
                <Term of="cooldown">Cooldown</Term>
              </th>
            </tr>
          </thead>
          <tbody>
            {triggers.map((trigger) => (
              <TriggerRow key={trigger.name} trigger={trigger} />
            ))}
          </tbody>
        </table>
      </div>
      <WakeMeter />
    </div>
  );
}
