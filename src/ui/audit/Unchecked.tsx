import { CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { isPartlyChecked, UNCHECKED_CAUSES, type UncheckedCause } from "../../analysis";
import { BUILT_IN_RULES, chooseRuleSet } from "../../app/project/rule-set";
import { useBench } from "../../app/session/workbench";
import { showWorkspace } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { useOpenProjectRow } from "../shell/use-library";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";

const ADVICE: Record<UncheckedCause, string> = {
  "no-calls": "Drop an agent's transcript on the page.",
  "no-text": "Open it under the rules that it was exported with, or ask for it with its text.",
  "no-outputs": "Ask for it to be exported again.",
  "partly-read": "Problems lists what was left out, and from which line.",
  "no-match": "To write a rule, inspect a tool call and make a skill from it.",
  "no-rules": "Give a skill a precondition, to say what must hold before its call.",
};

/** Says that the project's skills had nothing to say about the session's calls, and what to do about it. */
export function Unchecked({ cause }: { cause: UncheckedCause }): ReactNode {
  const app = useApp();
  const origin = useOpenProjectRow()?.origin;
  const isBorrowing = useBench(({ own }) => own !== undefined);
  const hasChoice = useBench(({ takesBuiltInRules }) => takesBuiltInRules);
  const isUnderBuiltInRules = isBorrowing || (origin?.kind === "example" && origin.example === BUILT_IN_RULES);
  const offersRules = hasChoice && !isUnderBuiltInRules && cause !== "partly-read";
  function switchRules(): void {
    chooseRuleSet(app, "built-in");
    showWorkspace(app, "debug");
  }
  return (
    <div className="unchecked padded stack">
      <p className="row wrap" role="status">
        <Badge tone="warn" icon={CircleHelp}>
          {isPartlyChecked(cause) ? "Only partly checked" : "Nothing was checked"}
        </Badge>
        <span>
          against {isBorrowing ? "the built-in rules" : "this project's skills"}: {UNCHECKED_CAUSES[cause]}.
        </span>
      </p>
      <p className="muted">
        {ADVICE[cause]}
        {offersRules && " The built-in rules check a coding agent's tests, commits and pushes."}
      </p>
      {offersRules && (
        <div className="row">
          <Button look="primary" onClick={switchRules}>
            Use the built-in rules
          </Button>
        </div>
      )}
    </div>
  );
}
