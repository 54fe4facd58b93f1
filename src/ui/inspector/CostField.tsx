import { Pencil, Sigma, X } from "lucide-react";
import type { ReactNode } from "react";
import { edit } from "../../app/project/editing";
import { useApp } from "../../app/use-app";
import { costExpressionOf, type Skill } from "../../model";
import { startRuleTask } from "../rules/rule-work";
import { Button } from "../widgets/Button";

/** A skill's cost in its form: the box for a fixed one, which is `children`, or the expression of a computed one. */
export function CostField({ skill, children }: { skill: Skill; children: ReactNode }): ReactNode {
  const app = useApp();
  const expression = costExpressionOf(skill);
  const subject = { kind: "skill", name: skill.name } as const;
  const open = (): void => startRuleTask(app, { kind: "cost", subject, field: "cost" });
  if (!expression) {
    return (
      <div className="form-cost">
        {children}
        <Button icon={Sigma} tip="Compute it from facts and arguments" onClick={open} />
      </div>
    );
  }
  const remove = (): Promise<void> =>
    edit(app, `changing the cost of ${skill.name}`, [{ op: "set", ...subject, field: "cost", value: undefined }]);
  return (
    <div className="form-field" data-shape="list">
      <p className="form-label">
        <strong>Cost</strong> <span className="muted small">Worked out for each action.</span>
      </p>
      <div className="form-item">
        <button type="button" className="rule-card" aria-label="Change the computed cost" onClick={open}>
          <code>{expression.source}</code>
          <Pencil aria-hidden />
        </button>
        <Button icon={X} aria-label="Remove the computed cost" onClick={remove} />
      </div>
    </div>
  );
}
