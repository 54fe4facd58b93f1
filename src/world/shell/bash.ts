// Turns unbash's syntax tree into a flow.
import {
  type Command,
  forEachChild,
  type If,
  type Pipeline,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import type { ScriptBuilder } from "./builder";
import { EITHER, exitStatus, type Flow, LAST_STATUS, list, maybe, repeated, SUCCESS, TooComplex } from "./script";
import { optionsIn } from "./wrappers";

/** The parser may read the rest of the script again at each of these, so their number times its length is bounded. */
const OPENING = /[$<>]\(|\$[{[]|<</g;
const MOST_REREADING = 10_000_000;
const MOST_NODES = 100_000;
const STATUS_TEST = /^(?:test|\[\[?) "?\$\?"? (-eq|==?|-ne|!=) "?0"?(?: \]\]?)?$/;

function partText(part: WordPart): string {
  if (part.type === "DoubleQuoted" || part.type === "LocaleString") return part.parts.map(partText).join("");
  if (/^(?:Command|Arithmetic)Expansion$|^ProcessSubstitution$/.test(part.type)) return "…";
  return "value" in part ? part.value : part.text;
}

const wordText = (word: Word): string => word.parts?.map(partText).join("") ?? word.value;

function redirectionText(redirection: Redirection): string[] {
  if (redirection.type !== "Redirect" || !redirection.target) return [];
  const { descriptor, operator, target, pos } = redirection;
  const start = `${descriptor?.type === "FileDescriptor" ? descriptor.value : ""}${operator}`;
  const name = wordText(target);
  return [`${start}${target.pos > pos + start.length ? " " : ""}${/\s/.test(name) ? "…" : name}`];
}

function inputOf(redirections: readonly Redirection[]): string | undefined {
  const last = redirections.findLast(({ type }) => type !== "Redirect");
  return last?.type === "HereDoc" ? last.body.text : last?.target && wordText(last.target);
}

/** The flow of a test such as `[ $? -eq 0 ]`. */
function statusTest(text: string): Flow | undefined {
  const operator = STATUS_TEST.exec(text)?.[1];
  if (operator === undefined) return undefined;
  const test: Flow = operator === "-ne" || operator === "!=" ? { kind: "not", body: LAST_STATUS } : LAST_STATUS;
  return { kind: "function", body: test };
}

class BashReader {
  readonly #source: string;
  readonly #builder: ScriptBuilder;
  readonly #functions = new Map<string, SyntaxNode>();
  readonly #hasExpansions: boolean;
  #nodes = 0;

  constructor(source: string, builder: ScriptBuilder) {
    this.#source = source;
    this.#builder = builder;
    this.#hasExpansions = /[$`(]/.test(source);
  }

  flowOf(node: SyntaxNode): Flow {
    if (++this.#nodes > MOST_NODES) throw new TooComplex();
    if (node.type === "Statement") {
      const body = this.flowOf(node.command);
      return node.background ? { kind: "process", of: "background", body } : body;
    }
    return this.#builder.nested(() => this.#read(node));
  }

  #read(node: SyntaxNode): Flow {
    switch (node.type) {
      case "Script": {
        const flow = list(...node.commands.map((each) => this.flowOf(each)));
        // Bash stops at a syntax error, and zsh may not see one there.
        return node.errors?.length ? list(maybe(flow), EITHER) : flow;
      }
      case "CompoundList":
        return list(...node.commands.map((each) => this.flowOf(each)));
      case "AndOr": {
        const [first = SUCCESS, ...rest] = node.commands.map((each) => this.flowOf(each));
        const after = (index: number) => (node.operators[index] === "&&" ? "succeeded" : "failed");
        return { kind: "chain", first, links: rest.map((flow, index) => ({ after: after(index), flow })) };
      }
      case "Pipeline":
        return this.#pipeline(node);
      case "Command":
        return this.#command(node);
      case "Redirected":
        return list(...node.redirects.flatMap((each) => this.#substitutions(each)), this.flowOf(node.command));
      case "BraceGroup":
        return this.flowOf(node.body);
      case "Subshell":
        return { kind: "process", of: "subshell", body: this.flowOf(node.body) };
      case "Coproc":
        return { kind: "process", of: "background", body: this.flowOf(node.body) };
      case "If":
        return this.#branches([node, ...node.elif], node.else);
      case "While": {
        const clause = this.flowOf(node.clause);
        const test: Flow = node.kind === "until" ? { kind: "not", body: clause } : clause;
        return { kind: "loop", test, body: this.flowOf(node.body), runsFirst: false };
      }
      case "For":
      case "Select": {
        const words = node.wordlist ?? [];
        const hasItem = node.type === "For" && words.some(({ text }) => !/[$`*?[]/.test(text));
        return list(...words.flatMap((word) => this.#substitutions(word)), repeated(this.flowOf(node.body), hasItem));
      }
      case "ArithmeticFor":
        return repeated(this.flowOf(node.body));
      case "Case": {
        const subject = this.#substitutions(node.word);
        const arms = node.items.map(({ body }) => maybe(this.flowOf(body)));
        return list(...subject, ...arms, {
          kind: "chain",
          first: EITHER,
          links: [{ after: "failed", flow: LAST_STATUS }],
        });
      }
      case "Function":
        this.#functions.set(node.name.value, node.body);
        return SUCCESS;
      default:
        return statusTest(this.#source.slice(node.pos, node.end)) ?? list(...this.#substitutions(node), EITHER);
    }
  }

  #branches([branch, ...others]: readonly Pick<If, "clause" | "then">[], otherwise: If["else"]): Flow {
    if (!branch) return otherwise ? this.flowOf(otherwise) : SUCCESS;
    const [test, yes] = [this.flowOf(branch.clause), this.flowOf(branch.then)];
    return { kind: "if", test, yes, no: this.#builder.nested(() => this.#branches(others, otherwise)) };
  }

  #pipeline({ commands, prefixes }: Pipeline): Flow {
    const parts = commands.map((command, index) => {
      const first = this.#builder.commands.length;
      const flow = this.flowOf(command);
      if (index < commands.length - 1) this.#builder.pipeFrom(first);
      return flow;
    });
    const body: Flow = parts.length > 1 ? { kind: "pipe", parts } : (parts[0] ?? SUCCESS);
    return prefixes.filter(({ type }) => type === "Negation").length % 2 === 1 ? { kind: "not", body } : body;
  }

  /** The scripts within a node's words, which run before it does. */
  #substitutions(node: SyntaxNode): Flow[] {
    const flows: Flow[] = [];
    forEachChild(node, (child) => {
      if (child.type !== "Script") flows.push(...this.#builder.nested(() => this.#substitutions(child)));
      else {
        const of = node.type === "ProcessSubstitution" ? "background" : "substitution";
        flows.push({ kind: "process", of, body: this.flowOf(child) });
      }
    });
    // `${name:-$(command)}` runs it only if the name is not set.
    return node.type === "ParameterExpansion" ? flows.map(maybe) : flows;
  }

  #command(node: Command): Flow {
    const before = this.#hasExpansions ? this.#substitutions(node) : [];
    // An assignment ends as its last substitution did.
    if (!node.name) return before.length > 0 ? { kind: "function", body: list(...before) } : SUCCESS;
    const words = [node.name, ...node.args].map((word) => (word.type === "Word" ? wordText(word) : word.text));
    const flow = this.#builtIn(words, node.end) ?? this.#program(words, node);
    return before.length > 0 ? list(...before, flow) : flow;
  }

  #program(words: readonly string[], { redirects, end }: Command): Flow {
    const redirections = redirects.length > 0 ? redirects.flatMap(redirectionText) : [];
    const flow = this.#builder.command({ words, redirections, input: inputOf(redirects), end });
    if (words[0] === "exec" && words.length > 1) return list(flow, { kind: "jump", to: "exit" });
    return flow;
  }

  /** The commands that steer the shell itself. */
  #builtIn(words: readonly string[], end: number): Flow | undefined {
    const [name = "", ...args] = words;
    const body = this.#functions.get(name);
    if (body) return { kind: "function", body: this.flowOf(body) };
    switch (name) {
      case "set":
        return { kind: "set", options: optionsIn(args) };
      case "exit":
      case "return":
        return { kind: "jump", to: name, status: exitStatus(args[0]) };
      case "break":
      case "continue":
        return { kind: "jump", to: name, status: "succeeded" };
      case "eval":
        return { kind: "function", body: list(this.#builder.script("bash", args.join(" "), end)) };
      case "trap":
        if (args.length < 2 || args[0]?.startsWith("-")) return SUCCESS;
        return { kind: "process", of: "background", body: maybe(this.#builder.script("bash", args[0] ?? "", end)) };
      default:
        return name === "test" || name.startsWith("[") ? statusTest(words.join(" ")) : undefined;
    }
  }
}

export function readBash(source: string, builder: ScriptBuilder): Flow {
  if ((source.match(OPENING)?.length ?? 0) * source.length > MOST_REREADING) throw new TooComplex();
  return new BashReader(source, builder).flowOf(parse(source));
}
