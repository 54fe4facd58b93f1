import { Check } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { describeHeld, describeOrdering, type LearnedRule, type Ordering } from "../../analysis/learning";
import { accept, useLearnedRules } from "../../app/learned-rules/learned-rules";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";

export function OrderingText({ before, after, argument }: Ordering): ReactNode {
  return (
    <span className="learned-ordering">
      <code>{after}</code> follows <code>{before}</code>
      {argument !== null && (
        <>
          {" "}
          of the same <code>{argument}</code>
        </>
      )}
    </span>
  );
}

function RuleRow({ rule, isChosen, isStated }: { rule: LearnedRule; isChosen: boolean; isStated: boolean }): ReactNode {
  const app = useApp();
  const row = useRef<HTMLButtonElement>(null);
  const name = describeOrdering(rule);
  const choose = (): void => useLearnedRules.of(app).setState({ chosen: name });
  useEffect(() => {
    if (isChosen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  function acceptRule(): Promise<void> {
    choose();
    // The button is about to go.
    row.current?.focus();
    return accept(app, [rule]);
  }
  return (
    <li data-chosen={isChosen}>
      <button ref={row} type="button" aria-current={isChosen} onClick={choose}>
        <OrderingText {...rule} />
        <span className="row small figures">
          <span className="learned-share" aria-hidden>
            <span style={{ flexGrow: rule.held }} />
            {rule.broken > 0 && <span style={{ flexGrow: rule.broken }} />}
          </span>
          <span className="muted">{describeHeld(rule)}</span>
          {rule.broken > 0 && (
            <span className="toned" data-tone="bad">
              {plural(rule.broken, "exception")}
            </span>
          )}
        </span>
      </button>
      {isStated ? (
        <Badge tone="good" icon={Check}>
          In the project
        </Badge>
      ) : (
        <Button aria-label={`Accept: ${name}`} onClick={acceptRule}>
          Accept
        </Button>
      )}
    </li>
  );
}

export function RuleList({
  rules,
  chosen,
  stated,
}: {
  rules: readonly LearnedRule[];
  chosen: LearnedRule;
  stated: { has(rule: LearnedRule): boolean };
}): ReactNode {
  return (
    <ol className="scroll learned-list" aria-label="Learned rules">
      {rules.map((rule) => (
        <RuleRow key={describeOrdering(rule)} rule={rule} isChosen={rule === chosen} isStated={stated.has(rule)} />
      ))}
    </ol>
  );
}
