import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import {
  conditionsOf,
  costExpressionOf,
  type ObjectEdit,
  type Parameter,
  placeholdersOf,
  readsOfConditions,
  readsOfEffects,
  readsOfExpression,
  SKILL_FIELDS,
  type Skill,
} from "../../model";
import { showPopup } from "../graph/editing/popups";
import { EntryBox, Refusal } from "../inspector/EntryBox";
import { Button } from "../widgets/Button";
import { Menu, MenuItem, MenuLabel } from "../widgets/Menu";
import { editObjects, objectsIn } from "./object-actions";
import "./objects.css";

const OWN_LIST = "";
const MOST_REPLACEMENTS = 20;

function isInUse(skill: Skill, { name }: Parameter): boolean {
  const { postconditions, onFailure, observes, lets } = skill;
  const cost = costExpressionOf(skill);
  const reads = [
    readsOfConditions(conditionsOf(skill), lets),
    readsOfEffects([...postconditions, ...onFailure], lets),
    ...[...(cost ? [cost] : []), ...(lets?.values() ?? [])].map((expression) => readsOfExpression(expression, lets)),
  ];
  return reads.some(({ args }) => args.has(name)) || observes.flatMap(placeholdersOf).includes(name);
}

function ParameterRow({ skill, parameter }: { skill: Skill; parameter: Parameter }): ReactNode {
  const [app, project] = [useApp(), useProject()];
  const [problem, setProblem] = useState<string>();
  const { name, kind, values } = parameter;
  const about = { skill: skill.name, name };
  function apply(verb: string, change: ObjectEdit): Promise<void> {
    setProblem(undefined);
    return editObjects(app, `${verb} the parameter ${name} of ${skill.name}`, [change]);
  }
  const attempt = (verb: string, change: ObjectEdit): Promise<void> =>
    apply(verb, change).catch((error: unknown) => setProblem(describeError(error)));
  const placeOf = (box: string): { id: string; owner: string; show(): void } => ({
    id: `skill ${skill.name} for ${name} ${box}`,
    owner: skill.name,
    show: () => showForm(app, { kind: "skill", id: skill.name }),
  });
  const removal = { icon: X, "aria-label": `Remove the parameter ${name}` };
  return (
    <div className="parameter-row">
      <div>
        <EntryBox
          label={`Name of the parameter ${name}`}
          place={placeOf("name")}
          value={name}
          onEnter={(to) => apply("renaming", { op: "rename-parameter", ...about, to })}
        />
      </div>
      <select
        className="input"
        aria-label={`Kind of ${name}`}
        value={kind ?? OWN_LIST}
        onChange={({ target }) => attempt("changing", { op: "set-parameter", ...about, of: target.value || values })}
      >
        {[...project.objects.keys()].map((each) => (
          <option key={each}>{each}</option>
        ))}
        <option value={OWN_LIST}>its own list</option>
      </select>
      {isInUse(skill, parameter) ? (
        <Menu trigger={<Button {...removal} />}>
          <MenuLabel>Remove it, and in its place put</MenuLabel>
          {values.slice(0, MOST_REPLACEMENTS).map((object) => (
            <MenuItem
              key={String(object)}
              onSelect={() => attempt("removing", { op: "remove-parameter", ...about, object })}
            >
              {String(object)}
            </MenuItem>
          ))}
        </Menu>
      ) : (
        <Button {...removal} onClick={() => attempt("removing", { op: "remove-parameter", ...about })} />
      )}
      {kind === undefined && (
        <div className="parameter-values">
          <EntryBox
            label={`Values of ${name}`}
            place={placeOf("values")}
            value={values.join(", ")}
            onEnter={(text) => apply("changing", { op: "set-parameter", ...about, of: objectsIn(text) })}
          />
        </div>
      )}
      <Refusal>{problem}</Refusal>
    </div>
  );
}

/** The part of a skill's form for its parameters. */
export function ParameterFields({ skill }: { skill: Skill }): ReactNode {
  const app = useApp();
  const { label, meaning } = SKILL_FIELDS.for;
  return (
    <div className="form-field" data-shape="list">
      <p className="form-label">
        <strong>{label}</strong> <span className="muted small">{meaning}</span>
      </p>
      {skill.parameters.map((parameter) => (
        <ParameterRow key={parameter.name} skill={skill} parameter={parameter} />
      ))}
      <div>
        <Button icon={Plus} onClick={() => showPopup(app, { type: "parameter", skill: skill.name })}>
          Add a parameter
        </Button>
      </div>
    </div>
  );
}
