import { Check, CircleHelp, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Truth } from "../../world";

const MARKS = { true: [Check, "good"], false: [X, "bad"], unknown: [CircleHelp, "warn"] } as const;

/** Whether a condition holds now. */
export function TruthMark({ truth }: { truth: Truth }): ReactNode {
  const [Icon, tone] = MARKS[truth];
  return <Icon className="toned" data-tone={tone} role="img" aria-label={truth} aria-hidden={false} />;
}
