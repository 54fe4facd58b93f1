import type { ReactNode } from "react";
import { Marked } from "../widgets/Marked";
import { WOULD_REFUSE } from "./refusal";

const LONGEST_REASON = 900;

/** The guard's first words to a model. The title says as much, and of a watched call they would be untrue. */
const GUARD_OPENING = /^Worldbench refused this call\.(?=\n)/;

export function RefusalNote(props: { title: string; reason: string; sought: string }): ReactNode {
  const { title, sought } = props;
  const reason = props.reason.replace(GUARD_OPENING, "");
  return (
    <p className="callout call-refusal" data-tone={title === WOULD_REFUSE ? "info" : "warn"}>
      <strong className="toned">{title}.</strong>{" "}
      <Marked text={reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason} sought={sought} />
    </p>
  );
}
