import { expect, it } from "vitest";
import { describeRefusal } from "./refusal";

it.each([
  [{ source: "guard", output: "The user must agree first." }, "Refused by the guard"],
  [{ output: "PreToolUse:Bash hook error: Worldbench refused this call." }, "Refused by the guard"],
  [{ output: "Command blocked by PreToolUse hook: no" }, "Refused by a hook"],
  [{ output: "The user doesn't want to proceed. They said: fix the hook first" }, "Refused by the user"],
  [{ output: "exec command rejected by user" }, "Refused by the user"],
  [{ output: "Permission to use Bash with command cat hook.sh has been denied." }, "Not permitted"],
  [{ output: "<tool_use_error>No such file: use-permission-hook.ts</tool_use_error>" }, "Rejected before it ran"],
  [{ output: "" }, "Refused"],
])("says who refused %j", (result, title) => expect(describeRefusal(result).title).toBe(title));
