// Reads the JavaScript of Codex's code mode, for recordings that do not list the commands that it ran.
import { type AnyNode, type Expression, parse, type Token } from "acorn";
import { type Answer, outcomeOfExit } from "./transcript";
import { embeddedFields, integerOf } from "./values";

const RUN = "exec_command";

const nameOf = (node: AnyNode): unknown =>
  node.type === "Identifier" ? node.name : node.type === "Literal" ? node.value : undefined;

/** The text of a literal, or of a constant that holds one. */
function constantOf(node: AnyNode | null | undefined, constants: ReadonlyMap<unknown, string>): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type === "Identifier") return constants.get(node.name);
  const isPlain = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  return (isPlain && node.quasis[0]?.value.cooked) || undefined;
}

/** The `cmd` among a call's arguments. */
function commandIn(args: AnyNode | undefined, constants: ReadonlyMap<unknown, string>): string | undefined {
  if (args?.type !== "ObjectExpression") return undefined;
  const last = args.properties.findLast((each) => each.type !== "Property" || nameOf(each.key) === "cmd");
  return last?.type === "Property" ? constantOf(last.value, constants) : undefined;
}

/** The arguments of each `exec_command` that evaluating `node` always calls and waits for. */
function awaitedIn(node: AnyNode | null | undefined, isAwaited = false): (AnyNode | undefined)[] {
  if (node?.type === "AwaitExpression") return awaitedIn(node.argument, true);
  if (node?.type === "MemberExpression") return awaitedIn(node.object);
  if (node?.type === "ArrayExpression") return node.elements.flatMap((element) => awaitedIn(element, isAwaited));
  if (node?.type !== "CallExpression") return [];
  const method = node.callee.type === "MemberExpression" ? nameOf(node.callee.property) : undefined;
  if (method === RUN) return isAwaited ? [node.arguments[0]] : [];
  const waitsForAll = isAwaited && (method === "all" || method === "allSettled");
  return [...awaitedIn(node.callee), ...node.arguments.flatMap((each) => awaitedIn(each, waitsForAll))];
}

/** The commands that a script has run if it has completed, in order. Undefined if its text does not settle them all. */
export function commandsOf(script: string): string[] | undefined {
  const tokens: Token[] = [];
  const constants = new Map<unknown, string>();
  const commands: (string | undefined)[] = [];
  const evaluate = (node: Expression | null | undefined): void => {
    for (const args of awaitedIn(node)) commands.push(commandIn(args, constants));
  };
  try {
    const options = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true, onToken: tokens };
    for (const statement of parse(script, { ecmaVersion: "latest", ...options }).body) {
      if (statement.type === "ExpressionStatement") evaluate(statement.expression);
      // Any other statement may end the script.
      else if (statement.type !== "VariableDeclaration") break;
      else
        for (const { id, init } of statement.declarations) {
          const text = statement.kind === "const" ? constantOf(init, constants) : undefined;
          if (text !== undefined) constants.set(nameOf(id), text);
          evaluate(init);
        }
    }
  } catch {
    return undefined;
  }
  const words = tokens.map(({ start, end }) => script.slice(start, end));
  // `write_stdin` fetches the rest of a slow command's output, or types a command of its own.
  const isEveryCall = words.filter((word) => word === RUN || word === "write_stdin").length === commands.length;
  // Its patches are in the log by now, so the commands can only come after them.
  const isInOrder = commands.length === 0 || words.lastIndexOf("apply_patch") < words.indexOf(RUN);
  const mayEndEarly = words.slice(0, Math.max(0, words.lastIndexOf(RUN))).includes("exit");
  return isEveryCall && isInOrder && !mayEndEarly && commands.every((command) => command !== undefined)
    ? commands
    : undefined;
}

/** A script prints a command's output, which hides the exit code, or its whole result as JSON. */
function answerIn(text: string): Answer {
  const { output, exit_code } = embeddedFields(text);
  if (typeof output !== "string") return { outcome: "unknown", output: text };
  const code = integerOf(exit_code);
  return code === undefined
    ? { outcome: "unknown", output }
    : { outcome: outcomeOfExit(code), output, exit_code: code };
}

/** What a script printed for one of its commands. Of several, each has an output only if it printed as many texts. */
export function answerOf(index: number, commandCount: number, texts: readonly string[]): Answer {
  if (texts.length === commandCount) return answerIn(texts[index] ?? "");
  return { outcome: "unknown", output: commandCount === 1 ? texts.join("\n") : "" };
}
