import { GUARD_SOURCE, type ToolResultEvent } from "../../model";

/** Recordings tell who refused only by their wording. The first that fits counts. */
const REFUSERS: [wording: RegExp, title: string][] = [
  [/^[^\n]{0,120}\bhook\b/i, "Refused by a hook"],
  [
    /^[^\n]{0,120}\b(the user (doesn't|denied|rejected|declined)|by (the )?user|user (denied|rejected|cancelled))/i,
    "Refused by the user",
  ],
  [/^[^\n]{0,120}\b(permissions?|approval|approved)\b/i, "Not permitted"],
  [/^<tool_use_error>/, "Rejected before it ran"],
];

export const WOULD_REFUSE = "The guard only watched, and would have refused this";

/** Who stopped a call, and the reason that the agent was given. */
export function describeRefusal({ source, output }: ToolResultEvent): { title: string; reason: string } {
  const reason = output.replace(/<\/?tool_use_error>/g, "").trim();
  if (source === GUARD_SOURCE) return { title: "Refused by the guard", reason };
  return { title: REFUSERS.find(([wording]) => wording.test(output))?.[1] ?? "Refused", reason };
}
