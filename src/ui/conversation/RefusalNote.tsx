import type { ReactNode } from "react";
import { Marked } from "../widgets/Marked";
import { WOULD_REFUSE } from "./refusal";

const LONGEST_REASON = 900;

export function RefusalNote({ title, reason, sought }: { title: string; reason: string; sought: string }): ReactNode {
  return (
    <p className="callout call-refusal" data-tone={title === WOULD_REFUSE ? "info" : "warn"}>
      <strong className="toned">{title}.</strong>{" "}
      <Marked text={reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason} sought={sought} />
    </p>
  );
}
