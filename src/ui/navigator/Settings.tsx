import { X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { toggleBreakpoint, useBreakpoints, useNavigatorSettings } from "../../app/advice/navigator-settings";
import { currentBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { formatDuration, nearestName, usageOf } from "../../model";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";

export const BUDGETS_MS = [200, 1000, 5000, 30_000, 120_000] as const;
const MOST_SUGGESTIONS = 20;

function AddBreakpoint(): ReactNode {
  const app = useApp();
  const project = useProject();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const listId = useId();
  const name = text.trim().normalize("NFC");
  const names = [...new Set([...project.skills.keys(), ...usageOf(project).keys()])];
  const add = (): void => {
    const isFact = usageOf(project).has(name) || currentBench(app).world.facts.has(name);
    if (!isFact && !project.skills.has(name)) {
      const near = nearestName(name, names);
      setProblem(`No skill or fact is named ${name}.${near === undefined ? "" : ` Did you mean ${near}?`}`);
      return;
    }
    const kind = project.skills.has(name) ? "skills" : "facts";
    if (!useBreakpoints.of(app).getState()[kind].includes(name)) toggleBreakpoint(app, kind, name);
    setText("");
  };
  return (
    <form
      className="row wrap"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      <input
        className="input grow"
        aria-label="Skill or fact to pause at"
        placeholder="A skill or a fact"
        list={listId}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setProblem(undefined);
        }}
      />
      <datalist id={listId}>
        {names
          .filter((known) => known.includes(name))
          .slice(0, MOST_SUGGESTIONS)
          .map((known) => (
            <option key={known} value={known} />
          ))}
      </datalist>
      <Button type="submit" disabled={name === ""}>
        Add breakpoint
      </Button>
      {problem && (
        <p className="toned" data-tone="bad" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

function Switch({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange(isOn: boolean): void;
  children: string;
}): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

export function Settings(): ReactNode {
  const app = useApp();
  const { skills, facts, replan } = useBreakpoints();
  const { budgetMs, stopsOnFailure } = useNavigatorSettings();
  const row = (kind: "skill" | "fact", name: string): ReactNode => (
    <div key={`${kind} ${name}`} className="row">
      <p className="grow">
        Pause {kind === "skill" ? "before" : "on a change of"} <Link kind={kind} id={name} />
      </p>
      <Button
        icon={X}
        tip={`Remove the breakpoint on ${name}`}
        onClick={() => toggleBreakpoint(app, `${kind}s`, name)}
      />
    </div>
  );
  return (
    <>
      <AddBreakpoint />
      {skills.map((name) => row("skill", name))}
      {facts.map((key) => row("fact", key))}
      <Switch isOn={replan} onChange={(isOn) => useBreakpoints.of(app).setState({ replan: isOn })}>
        Pause when the plan is made again
      </Switch>
      <Switch
        isOn={stopsOnFailure}
        onChange={(isOn) => useNavigatorSettings.of(app).setState({ stopsOnFailure: isOn })}
      >
        Stop when a skill fails
      </Switch>
      <label className="row">
        Search for at most
        <select
          className="input"
          value={budgetMs}
          onChange={(event) => useNavigatorSettings.of(app).setState({ budgetMs: Number(event.target.value) })}
        >
          {BUDGETS_MS.map((ms) => (
            <option key={ms} value={ms}>
              {formatDuration(ms)}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
