import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { applyRepair, canApply } from "../../app/advice/critique";
import { askForAdvice } from "../../app/advice/live-advice";
import { useNavigatorSettings } from "../../app/advice/navigator-settings";
import { useProject } from "../../app/session/workbench";
import { showPanel } from "../../app/shell/workspaces";
import { useApp } from "../../app/use-app";
import { roleOf } from "../../formats";
import { plural } from "../../model";
import { describeFix, describeLimit, describeNoPlan, type PlanResult } from "../../planner";
import { Button } from "../widgets/Button";
import { Glossed } from "../widgets/Glossed";
import { PlaceLink } from "../widgets/links";
import { ConditionLinks } from "./ConditionLinks";
import { BUDGETS_MS } from "./Settings";

const UNPLANNED: readonly unknown[] = ["scenario", "lesson", "layout", "encodings"];

/** A file that did not load may hold the very skill that is missing, so that is said first. */
export function InvalidFiles(): ReactNode {
  const app = useApp();
  const errors = useProject().diagnostics.filter(
    ({ severity, file }) => severity === "error" && !UNPLANNED.includes(roleOf(file)),
  );
  const [first] = errors;
  if (!first) return null;
  return (
    <div className="callout" data-tone="bad">
      <p>
        <strong className="toned">The project has {plural(errors.length, "error")},</strong> so the planner may be
        missing a skill or the goal. <PlaceLink place={first} />: {first.message}
      </p>
      <button type="button" className="link" onClick={() => showPanel(app, "problems")}>
        Show the problems
      </button>
    </div>
  );
}

export function Unreachable({ plan, canRepair }: { plan: PlanResult; canRepair: boolean }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { cause, missing, repair } = plan;
  const applicable = canRepair ? repair.filter(canApply) : [];
  return (
    <section className="callout stack" data-tone="bad" aria-label="Unreachable goal">
      <p>
        <strong className="toned">The goal is unreachable.</strong>{" "}
        {cause && <Glossed isAlone>{(mark) => describeNoPlan(cause, mark)}</Glossed>}
      </p>
      {missing.length > 0 && (
        <p>
          Missing: <ConditionLinks conditions={missing} />
        </p>
      )}
      {repair.length > 0 && (
        <div className="row">
          <p className="grow">Smallest repair found: {repair.map((fix) => describeFix(project, fix)).join("; ")}.</p>
          {applicable.length > 0 && (
            <Button icon={Wrench} onClick={() => applyRepair(app, applicable)}>
              {applicable.length === repair.length ? "Apply repair" : "Apply what can be"}
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

export function OutOfBudget({ plan }: { plan: PlanResult }): ReactNode {
  const app = useApp();
  const budgetMs = useNavigatorSettings((settings) => settings.budgetMs);
  const longer = BUDGETS_MS.find((ms) => ms > budgetMs);
  const retry = (): unknown =>
    longer ? useNavigatorSettings.of(app).setState({ budgetMs: longer }) : askForAdvice(app);
  // A longer search would not help.
  if (plan.limit)
    return (
      <p className="callout" data-tone="warn">
        <strong className="toned">No plan found.</strong> One may still exist. {describeLimit(plan.limit)}
      </p>
    );
  return (
    <div className="callout row" data-tone="warn">
      <p className="grow">
        <strong className="toned">Out of budget.</strong> The search stopped after {plural(plan.expanded, "state")} with
        no plan. One may still exist.
      </p>
      <Button onClick={retry}>{longer ? "Search longer" : "Search again"}</Button>
    </div>
  );
}
