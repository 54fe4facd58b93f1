import type { ReactNode } from "react";
import { Marked } from "../widgets/Marked";

const LONGEST_REASON = 900;

export function RefusalNote({ title, reason, sought }: { title: string; reason: string; sought: string }): ReactNode {
  return (
    <p className="callout call-refusal" data-tone="warn">
      <strong className="toned">{title}.</strong>{" "}
      <Marked text={reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason} sought={sought} />
    </p>
  );
}
