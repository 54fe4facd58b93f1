import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { type Condition, labelOf, type Trigger, type View } from "../../model";
import { Button } from "../widgets/Button";
import { PlaceLink } from "../widgets/links";
import { Properties } from "../widgets/Section";
import { formOf, textOf } from "./form-values";
import { RULE_MEANINGS } from "./rule-meanings";

export function RuleInspector({ kind, rule }: { kind: "trigger" | "view"; rule: Trigger | View }): ReactNode {
  const app = useApp();
  const { name, place } = rule;
  const form = formOf(useProject(), { kind, name });
  const conditions: Record<string, readonly Condition[]> = "when" in rule ? { when: rule.when, goal: rule.goal } : {};
  const rows = Object.entries(form?.fields ?? {}).map(([field, { label }]) => [
    label,
    textOf(conditions[field]?.map(labelOf) ?? form?.values[field]) || undefined,
  ]);
  return (
    <div className="scroll section">
      <div className="row">
        <h2 className="inspector-title grow">{name}</h2>
        <Button icon={Pencil} onClick={() => showForm(app, { kind, id: name })}>
          Edit the {kind}
        </Button>
      </div>
      <p className="muted">{RULE_MEANINGS[kind]}</p>
      <Properties rows={{ ...Object.fromEntries(rows), File: <PlaceLink place={place} /> }} />
    </div>
  );
}
