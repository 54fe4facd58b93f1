import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { showForm } from "../../app/screen";
import { useProject } from "../../app/workbench";
import type { Trigger, View } from "../../model";
import { Button } from "../widgets/Button";
import { PlaceLink } from "../widgets/links";
import { Properties } from "../widgets/Section";
import { formOf, textOf } from "./form-values";

export const RULE_MEANINGS = {
  trigger: "A trigger wakes a module when conditions come true or a signal arrives.",
  view: "A view is the part of the world that one consumer may see.",
};

export function RuleInspector({ kind, rule }: { kind: "trigger" | "view"; rule: Trigger | View }): ReactNode {
  const { name, place } = rule;
  const form = formOf(useProject(), { kind, name });
  const rows = Object.entries(form?.fields ?? {}).map(([field, { label }]) => [
    label,
    textOf(form?.values[field]) || undefined,
  ]);
  return (
    <div className="scroll section">
      <div className="row">
        <h2 className="inspector-title grow">{name}</h2>
        <Button icon={Pencil} onClick={() => showForm({ kind, id: name })}>
          Edit the {kind}
        </Button>
      </div>
      <p className="muted">{RULE_MEANINGS[kind]}</p>
      <Properties rows={{ ...Object.fromEntries(rows), File: <PlaceLink place={place} /> }} />
    </div>
  );
}
