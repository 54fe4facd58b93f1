import { type ReactNode, useMemo, useState } from "react";
import { useProject } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { inWords, type ObjectEdit, parseLiteral, type Skill } from "../../model";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { freeParameterName, namedObjectsOf } from "./named-objects";
import { editObjects, objectsIn } from "./object-actions";

const NEW_KIND = "";

interface ParameterDialogProps {
  skill: Skill;
  /** What the parameter takes the place of. */
  object: string | undefined;
  onClose(): void;
}

/** Adds a parameter to a skill, perhaps in place of an object that it names, and perhaps with a new kind. */
export function ParameterDialog({ skill, object: first = "", onClose }: ParameterDialogProps): ReactNode {
  const [app, project] = [useApp(), useProject()];
  const named = useMemo(() => namedObjectsOf(project, skill), [project, skill]);
  const kinds = [...project.objects.keys()];
  const suiting = (object: string): { object: string; kind: string; objects: string } => {
    const found = named.find((each) => each.object === object);
    return { object, kind: (found ? found.kind : kinds[0]) ?? NEW_KIND, objects: found?.fellows.join(", ") ?? "" };
  };
  const [form, setForm] = useState({ ...suiting(first), newKind: "", name: "" });
  const [outcome, setOutcome] = useState<{ isSaving?: true; problem?: string }>({});
  const change = (fields: Partial<typeof form>): void => {
    setForm({ ...form, ...fields });
    setOutcome({});
  };
  const isNewKind = form.kind === NEW_KIND;
  const of = isNewKind ? form.newKind.trim() : form.kind;
  const taken = skill.parameters.map(({ name }) => name);
  const usualName = of && freeParameterName(taken, of);
  const name = form.name.trim() || usualName;
  const problem = taken.includes(name) ? `${skill.name} already has a parameter named ${name}.` : outcome.problem;
  const isComplete = of !== "" && (!isNewKind || objectsIn(form.objects).length > 0);

  function save(): void {
    const parameter = { skill: skill.name, name, of };
    const edits: ObjectEdit[] = [
      ...(isNewKind ? [{ op: "add-objects" as const, of, objects: objectsIn(form.objects) }] : []),
      form.object === ""
        ? { op: "set-parameter", ...parameter }
        : { op: "generalise", ...parameter, object: parseLiteral(form.object) },
    ];
    setOutcome({ isSaving: true });
    editObjects(app, `adding the parameter ${name} to ${skill.name}`, edits).then(onClose, (error: unknown) =>
      setOutcome({ problem: describeError(error) }),
    );
  }

  const textField = (label: string, field: "newKind" | "objects" | "name", placeholder: string): ReactNode => (
    <label className="field">
      <span>{label}</span>
      <input
        className="input"
        spellCheck={false}
        placeholder={placeholder}
        value={form[field]}
        onChange={({ target }) => change({ [field]: target.value })}
      />
    </label>
  );
  return (
    <Dialog
      title={first === "" ? `Add a parameter to ${skill.name}` : `Make ${first} a parameter of ${skill.name}`}
      description="The skill then stands for one action for each object of the kind."
      onClose={onClose}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        {named.length > 0 && (
          <label className="field">
            <span>In place of</span>
            <select className="input" value={form.object} onChange={({ target }) => change(suiting(target.value))}>
              <option value="">nothing yet</option>
              {named.map(({ object }) => (
                <option key={object} value={object}>
                  {object}
                </option>
              ))}
            </select>
          </label>
        )}
        {kinds.length > 0 && (
          <label className="field">
            <span>Kind of object</span>
            <select className="input" value={form.kind} onChange={({ target }) => change({ kind: target.value })}>
              {[...project.objects].map(([kind, objects]) => (
                <option key={kind} value={kind}>
                  {kind} ({inWords(objects.map(String)) || "no objects"})
                </option>
              ))}
              <option value={NEW_KIND}>A new kind…</option>
            </select>
          </label>
        )}
        {isNewKind && textField("Name of the kind", "newKind", "such as room")}
        {isNewKind && textField("Its objects", "objects", "such as hall, study, garage")}
        {textField("Name of the parameter", "name", usualName || "the kind's name")}
        {form.object !== "" && name !== "" && (
          <p className="muted">
            Wherever {skill.name} names {form.object}, it will have <code>{`{${name}}`}</code>.
          </p>
        )}
        {problem && (
          <p className="toned" data-tone="bad" role="alert">
            {problem}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!isComplete || problem !== undefined || outcome.isSaving}>
            Add the parameter
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
