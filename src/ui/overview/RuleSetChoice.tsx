import type { ReactNode } from "react";
import { BUILT_IN_RULES, chooseRuleSet, type RuleSet, useRuleSet } from "../../app/project/rule-set";
import { useApp } from "../../app/use-app";
import { useOpenProjectRow } from "../shell/use-library";
import { Segmented } from "../widgets/Segmented";

const OPTIONS: Record<RuleSet, string> = { own: "Own rules", "built-in": "Built-in rules" };

/** Which rules the project's recordings are audited under. The example that holds the built-in ones has no choice. */
export function RuleSetChoice(): ReactNode {
  const app = useApp();
  const [ruleSet, origin] = [useRuleSet(), useOpenProjectRow()?.origin];
  if (ruleSet === "own" && origin?.kind === "example" && origin.example === BUILT_IN_RULES) return null;
  return (
    <div className="rule-set-choice">
      <Segmented label="Audit under" value={ruleSet} options={OPTIONS} onChange={(each) => chooseRuleSet(app, each)} />
    </div>
  );
}
