import { type ReactNode, useEffect, useState } from "react";
import { injectedEvent } from "../../app/inject/injection";
import { parseInjectLine } from "../../app/inject/line";
import { forkWith, storedEvent } from "../../app/session/actions";
import { changedEvent, type EventField, fieldsOf } from "../../app/session/event-fields";
import { currentBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, type Parsed, type Project, parsed, type WorldEvent } from "../../model";
import { describeEvent } from "../events/describe-event";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Segmented } from "../widgets/Segmented";
import { type Alteration, useWhatIf } from "./what-if";
import "./compare.css";

const ALTERATIONS: Record<Alteration, string> = { drop: "Drop it", change: "Change it", add: "Add one before it" };
const LONGEST_ONE_LINER = 60;

function FieldInput({ field, onChange }: { field: EventField; onChange(text: string): void }): ReactNode {
  const [isLong] = useState(field.kind === "json" || field.text.length > LONGEST_ONE_LINER || /\n/.test(field.text));
  const bound = {
    className: "input",
    value: field.text,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const label = <span>{field.name === "at" ? "time" : field.name.replaceAll("_", " ")}</span>;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each case is a control
    <label className={isLong ? "field whole-row" : "field"}>
      {label}
      {field.choices && (
        <select {...bound}>
          {field.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      )}
      {!field.choices && (isLong ? <textarea rows={5} spellCheck={false} {...bound} /> : <input {...bound} />)}
    </label>
  );
}

function addedEvent(project: Project, line: string, at: number): Parsed<WorldEvent> {
  const injection = parseInjectLine(line);
  return injection.ok ? injectedEvent(project, injection.value, at) : injection;
}

function WhatIfForm({ event, seq }: { event: WorldEvent; seq: number }): ReactNode {
  const app = useApp();
  const project = useProject();
  const alteration = useWhatIf((state) => state.alteration);
  const [fields, setFields] = useState(() => fieldsOf(event));
  const [line, setLine] = useState("");
  const [problem, setProblem] = useState<string>();
  const { tone, label, text } = describeEvent(project, event, seq);

  async function replay(): Promise<void> {
    const made = {
      drop: () => parsed(undefined),
      change: () => changedEvent(project, event, fields),
      add: () => addedEvent(project, line, event.at),
    }[alteration]();
    if (!made.ok) return setProblem(made.problem);
    const which = `event ${figure(seq)}`;
    const names = { drop: `without ${which}`, change: `${which} changed`, add: `one more before ${which}` };
    const name = `${currentBench(app).session.name} · ${names[alteration]}`;
    showDialog(app, undefined);
    await forkWith(app, seq - 1, made.value ? [made.value] : [], alteration === "add" ? seq - 1 : seq, name);
    showDialog(app, "compare");
  }

  return (
    <form
      className="stack"
      onChange={() => setProblem(undefined)}
      onSubmit={(submit) => {
        submit.preventDefault();
        reportFailure(app, replay());
      }}
    >
      <p className="row">
        <Badge tone={tone}>{label}</Badge> <span className="truncate">{text}</span>
      </p>
      <div>
        <Segmented
          label="What to do with the event"
          value={alteration}
          options={ALTERATIONS}
          onChange={(chosen) => {
            setProblem(undefined);
            useWhatIf.of(app).setState({ alteration: chosen });
          }}
        />
      </div>
      {alteration === "change" && (
        <div className="event-fields">
          {fields.map((field, index) => (
            <FieldInput
              key={field.name}
              field={field}
              onChange={(typed) => setFields(fields.with(index, { ...field, text: typed }))}
            />
          ))}
        </div>
      )}
      {alteration === "add" && (
        <label className="field">
          <span>The new event</span>
          <input
            className="input"
            placeholder="door = open 0.9 from camera_2"
            value={line}
            onChange={({ target }) => setLine(target.value)}
          />
        </label>
      )}
      {problem && (
        <p className="toned" data-tone="bad" role="alert">
          Nothing was forked: {problem}.
        </p>
      )}
      <div className="dialog-actions">
        <Button onClick={() => showDialog(app, undefined)}>Cancel</Button>
        <Button type="submit" look="primary">
          Fork and compare
        </Button>
      </div>
    </form>
  );
}

export function WhatIfDialog(): ReactNode {
  const app = useApp();
  const seq = useWhatIf((state) => state.seq);
  const [event, setEvent] = useState<WorldEvent>();
  useEffect(() => reportFailure(app, storedEvent(app, seq).then(setEvent)), [seq]);
  return (
    <Dialog
      title={`What if event ${figure(seq)} had been different?`}
      description="A fork replays the later events as they were logged, and works out the world again. It does not re-run the LLM or any tool, so the agent's choices stay the same."
      onClose={() => showDialog(app, undefined)}
    >
      {event && <WhatIfForm event={event} seq={seq} />}
    </Dialog>
  );
}
