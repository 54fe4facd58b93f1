// Our hooks in a client's settings: `hooks.EVENT[] = { hooks: [{ type, command }] }`.
import type { Node } from "jsonc-parser";
import { InputError } from "../../node/input-error";
import { isEmptied, memberOf, parseSettings, withItem, withoutItem } from "./json-splice";

const OUR_COMMAND = /worldbench(\.js|\.cmd|@\S+)?["']? hook (claude-code|codex|gemini)\b/;
const NEW_FILE = "{\n}\n";

const itemsOf = (node: Node | undefined): Node[] => (node?.type === "array" ? (node.children ?? []) : []);

interface FoundHandler {
  event: string;
  handler: Node;
  command: Node;
}

/** Our handlers, in the file's order. */
function handlersIn(root: Node): FoundHandler[] {
  const hooks = memberOf(root, "hooks");
  return (hooks?.type === "object" ? (hooks.children ?? []) : []).flatMap(({ children: [key, groups] = [] }) =>
    itemsOf(groups)
      .flatMap((group) => itemsOf(memberOf(group, "hooks")))
      .flatMap((handler) => {
        const command = memberOf(handler, "command");
        return command?.type === "string" && OUR_COMMAND.test(command.value)
          ? { event: key?.value, handler, command }
          : [];
      }),
  );
}

export const hasOurHooks = (text: string): boolean => OUR_COMMAND.test(text.replaceAll('\\"', '"'));

export interface Handler {
  command: string;
  /** Claude Code's way to stop a call whose hook cannot start, crashes or times out. */
  onFailure?: "block";
}

/** Makes the next change that a handler of ours needs, if any. Other fields that the user gave it stay. */
function withNextChange(text: string, known: FoundHandler, { command, onFailure }: Handler): string {
  const stated = memberOf(known.handler, "onFailure");
  const { value, offset, length } = known.command;
  if (value !== command) return text.slice(0, offset) + JSON.stringify(command) + text.slice(offset + length);
  if (stated?.value === onFailure) return text;
  return stated ? withoutItem(text, stated) : withItem(text, known.handler, onFailure, "onFailure");
}

function withHook(text: string, file: string, event: string, handler: Handler): string {
  const root = parseSettings(text, file);
  const known = handlersIn(root).find((each) => each.event === event);
  if (known) {
    const changed = withNextChange(text, known, handler);
    return changed === text ? text : withHook(changed, file, event, handler);
  }
  const group = { hooks: [{ type: "command", ...handler }] };
  const hooks = memberOf(root, "hooks");
  if (!hooks) return withItem(text, root, { [event]: [group] }, "hooks");
  if (hooks.type !== "object") throw new InputError(`${file}: hooks must be an object`);
  const groups = memberOf(hooks, event);
  if (!groups) return withItem(text, hooks, [group], event);
  if (groups.type !== "array") throw new InputError(`${file}: hooks.${event} must be a list`);
  return withItem(text, groups, group);
}

/** `handlers` is by event. `text` is undefined for a file that does not exist. */
export function withOurHooks(text: string | undefined, file: string, handlers: ReadonlyMap<string, Handler>): string {
  let changed = text === undefined || text.trim() === "" ? NEW_FILE : text;
  for (const [event, handler] of handlers) changed = withHook(changed, file, event, handler);
  return changed;
}

/** The lists and objects that only held our hooks go with them. Undefined if nothing is left of the file. */
export function withoutOurHooks(text: string, file: string): string | undefined {
  const [ours] = handlersIn(parseSettings(text, file));
  if (!ours) return text;
  const list = ours.handler.parent as Node;
  const group = list.parent?.parent as Node;
  let changed = withoutItem(text, list.children?.length === 1 ? group : ours.handler);
  for (const path of [["hooks", ours.event], ["hooks"]]) {
    const holder = path.reduce(memberOf, parseSettings(changed, file) as Node | undefined);
    if (holder && isEmptied(changed, holder)) changed = withoutItem(changed, holder);
  }
  return changed === NEW_FILE ? undefined : withoutOurHooks(changed, file);
}
