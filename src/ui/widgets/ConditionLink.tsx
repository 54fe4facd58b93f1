import type { ReactNode } from "react";
import { type Condition, keysOf, labelOf, ruleNameOf, spellOut } from "../../model";
import { Link } from "./links";

/** A condition by its label, linked to the first fact that it reads. A rule's name has the rule as its tooltip. */
export function ConditionLink({ condition, isCode }: { condition: Condition; isCode?: boolean }): ReactNode {
  const [key] = keysOf([condition]);
  const Tag = isCode ? "code" : "span";
  const title = ruleNameOf(condition) === undefined ? undefined : spellOut(condition);
  const label = <Tag title={title}>{labelOf(condition)}</Tag>;
  return key === undefined ? (
    label
  ) : (
    <Link kind="fact" id={key}>
      {label}
    </Link>
  );
}
