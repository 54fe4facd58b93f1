import type { ReactNode } from "react";
import { loggedCondition } from "../../world";
import { ConditionLink } from "../widgets/ConditionLink";

const MOST_SHOWN = 8;

/** Conditions as the planner spells them, each linked to its fact. */
export function ConditionLinks({ conditions }: { conditions: readonly string[] }): ReactNode {
  const links = conditions.slice(0, MOST_SHOWN).map((text, index) => (
    <span key={text}>
      {index > 0 && ", "}
      <ConditionLink condition={loggedCondition(text)} />
    </span>
  ));
  return (
    <>
      {links}
      {conditions.length > MOST_SHOWN && ` and ${conditions.length - MOST_SHOWN} more`}
    </>
  );
}
