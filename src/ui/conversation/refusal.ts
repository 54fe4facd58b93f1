import { GUARD_SOURCE, type ToolResultEvent } from "../../model";

/** Recordings tell who refused only by their wording. The first that fits counts. */
const REFUSERS: [wording: RegExp, title: string][] = [
  [/^.{0,300}Worldbench refused this call/, "Refused by the guard"],
  [/^(Hook \S+ denied|\S+ hook error|.{0,80}blocked by (\w+ )?hook)/, "Refused by a hook"],
  [/^<tool_use_error>/, "Rejected before it ran"],
  [/^(The user|.{0,80}\b(by (the )?user|user (denied|rejected|cancelled)))/i, "Refused by the user"],
  [/^.{0,40}\b(permissions?|approval|approved)\b/i, "Not permitted"],
];

export const WOULD_REFUSE = "The guard only watched, and would have refused this";

/** Who stopped a call, and the reason that the agent was given. */
export function describeRefusal({ source, output }: ToolResultEvent): { title: string; reason: string } {
  const reason = output.replace(/<\/?tool_use_error>/g, "").trim();
  if (source === GUARD_SOURCE) return { title: "Refused by the guard", reason };
  return { title: REFUSERS.find(([wording]) => wording.test(output))?.[1] ?? "Refused", reason };
}
