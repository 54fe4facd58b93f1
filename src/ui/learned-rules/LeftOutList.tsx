import type { ReactNode } from "react";
import { describeHeld, describeLeftOut, describeOrdering, groupLeftOut, type LeftOut } from "../../analysis/learning";
import { figure } from "../../model";
import { Empty, Section } from "../widgets/Section";
import { OrderingText } from "./RuleList";

const MOST_LISTED = 100;

/** The orders that mostly hold but are not proposed, each with the reason. */
export function LeftOutList({ leftOut }: { leftOut: readonly LeftOut[] }): ReactNode {
  if (leftOut.length === 0) return <Empty>Nothing was left out.</Empty>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do.
    <div className="scroll" tabIndex={0}>
      {groupLeftOut(leftOut).map(({ title, orderings }) => (
        <Section key={title} title={title}>
          <ul className="learned-left-out">
            {orderings.slice(0, MOST_LISTED).map((each) => (
              <li key={describeOrdering(each)}>
                <OrderingText {...each} />
                <span className="muted figures">{describeHeld(each)}</span>
                <span className="muted">{describeLeftOut(each)}</span>
              </li>
            ))}
          </ul>
          {orderings.length > MOST_LISTED && (
            <p className="muted">And {figure(orderings.length - MOST_LISTED)} more.</p>
          )}
        </Section>
      ))}
    </div>
  );
}
