import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { copyBuiltInRules } from "../../app/project/copy-built-in-rules";
import { BUILT_IN_RULES, chooseRuleSet, type RuleSet, useRuleSet } from "../../app/project/rule-set";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { isProjectPath, isTestPath } from "../../formats";
import { isLayoutPath } from "../../model";
import { useOpenProjectRow } from "../shell/use-library";
import { Button } from "../widgets/Button";
import { Segmented } from "../widgets/Segmented";

const OPTIONS: Record<RuleSet, string> = { own: "Own rules", "built-in": "Built-in rules" };

/** Which rules the project's recordings are read under. The example that holds the built-in ones has no choice. */
export function RuleSetChoice(): ReactNode {
  const app = useApp();
  const [ruleSet, origin] = [useRuleSet(), useOpenProjectRow()?.origin];
  const isBlank = useBench(({ files }) =>
    files.every(({ path }) => !isProjectPath(path) || isTestPath(path) || isLayoutPath(path)),
  );
  if (ruleSet === "own" && origin?.kind === "example" && origin.example === BUILT_IN_RULES) return null;
  return (
    <div className="rule-set-choice">
      <Segmented label="Audit under" value={ruleSet} options={OPTIONS} onChange={(each) => chooseRuleSet(app, each)} />
      {isBlank && (
        <Button
          look="quiet"
          icon={Pencil}
          tip="Make the built-in rules this project's own"
          onClick={() => copyBuiltInRules(app)}
        >
          Edit a copy
        </Button>
      )}
    </div>
  );
}
