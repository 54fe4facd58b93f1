import type { ReactNode } from "react";
import { loggedCondition } from "../../world";
import { Link } from "../widgets/links";

/** Conditions as the planner spells them, each linked to its fact. */
export function ConditionLinks({ conditions }: { conditions: readonly string[] }): ReactNode {
  return conditions.map((text, index) => (
    <span key={text}>
      {index > 0 && ", "}
      <Link kind="fact" id={loggedCondition(text).key}>
        {text}
      </Link>
    </span>
  ));
}
