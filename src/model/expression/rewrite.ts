// Turns an expression into CEL in which every part is wrapped in one macro. The library still parses, checks and
// evaluates it; the wrapper counts steps, names the part that was unknown, and runs Worldbench's own functions.
import { type ASTNode, serialize } from "@marcbachmann/cel-js";
import { parseKey } from "../key";
import { parseRegex, type Regex } from "../regex/regex";
import type { Expression, Span } from "./expression";
import { durationText, factReader, fieldTest, matcher, OWN_FUNCTIONS, type OwnFunction } from "./functions";

/** One node of the expression as it was written. */
export interface Part extends Span {
  kind: "variable" | "access" | "loop" | "method" | "literal" | "other";
  /** Whether the work done with its value grows with the value's size. */
  isWeighed: boolean;
  /** Set on a method's receiver and arguments. */
  isOperand?: boolean;
  /** Set on `&&` and `||`. */
  connective?: string;
  /** Set where Worldbench computes the part, from the list that the library evaluates in its place. */
  own?: { type: string; apply: OwnFunction };
}

export class Misuse extends Error {
  readonly offset: number;

  constructor(message: string, { start }: Span) {
    super(message);
    this.offset = start;
  }
}

export const TYPE_NAMES = ["string", "bool", "int", "uint", "double", "map", "list", "bytes", "null_type", "type"];
const LOOPS = ["all", "exists", "exists_one", "map", "filter"];

type Bound = ReadonlySet<string>;
type Use = Pick<Part, "isWeighed" | "isOperand">;
const UNWEIGHED: Use = { isWeighed: false };
const WEIGHED: Use = { isWeighed: true };
const OPERAND: Use = { isWeighed: true, isOperand: true };

const textOf = (node: ASTNode | undefined): string | undefined =>
  node?.op === "value" && typeof node.args === "string" ? node.args : undefined;

export class Rewriting {
  readonly parts: Part[] = [];
  readonly names: Expression["names"][number][] = [];
  readonly facts: Expression["facts"][number][] = [];
  readonly text: string;

  constructor(root: ASTNode) {
    this.text = this.#wrap(root, new Set(), WEIGHED);
  }

  #wrap(node: ASTNode, bound: Bound, use: Use): string {
    if (node.op === "id" && !bound.has(node.args) && TYPE_NAMES.includes(node.args)) return node.args;
    const part: Part = { start: node.start, end: node.end, kind: "other", ...use };
    const index = this.parts.push(part) - 1;
    const inner = this.#inner(node, bound, part);
    const isCollection = node.op === "list" || node.op === "map";
    if (isCollection && this.parts.slice(index + 1).every(({ kind }) => kind === "literal")) part.kind = "literal";
    return `_(${index}, ${inner})`;
  }

  #all(nodes: readonly ASTNode[], bound: Bound, use: Use): string {
    return nodes.map((node) => this.#wrap(node, bound, use)).join(", ");
  }

  #own(part: Part, type: string, apply: OwnFunction, args = ""): string {
    part.own = { type, apply };
    return `[${args}]`;
  }

  #inner(node: ASTNode, bound: Bound, part: Part): string {
    const wrap = (child: ASTNode, use = UNWEIGHED): string => this.#wrap(child, bound, use);
    switch (node.op) {
      case "value":
        part.kind = "literal";
        return serialize(node);
      case "id": {
        const name = node.args;
        part.kind = "variable";
        if (bound.has(name)) return `v_${name}`;
        this.names.push({ name, start: node.start, end: node.end });
        return this.#own(part, "dyn", (host) => host.variable(name));
      }
      case ".":
        part.kind = "access";
        return `${wrap(node.args[0])}[${JSON.stringify(node.args[1])}]`;
      case "[]":
        part.kind = "access";
        return `${wrap(node.args[0])}[${wrap(node.args[1], WEIGHED)}]`;
      case ".?":
      case "[?]":
        throw new Misuse("optional fields are not supported: use has()", node);
      case "call":
        return this.#call(node.args[0], node.args[1], bound, part);
      case "rcall":
        return this.#method(node.args[0], node.args[1], node.args[2], bound, part);
      case "list":
        return `[${this.#all(node.args, bound, UNWEIGHED)}]`;
      case "map":
        return `{${node.args.map(([key, value]) => `${wrap(key, WEIGHED)}: ${wrap(value)}`).join(", ")}}`;
      case "?:":
        return `${wrap(node.args[0])} ? ${wrap(node.args[1])} : ${wrap(node.args[2])}`;
      case "!_":
      case "-_":
        return node.op.charAt(0) + wrap(node.args);
      default:
        if (node.op === "&&" || node.op === "||") part.connective = node.op;
        return `${wrap(node.args[0], WEIGHED)} ${node.op} ${wrap(node.args[1], WEIGHED)}`;
    }
  }

  #readFact(name: "fact" | "known", [literal, ...args]: ASTNode[], bound: Bound, part: Part): string {
    const typed = textOf(literal);
    if (!literal || typed === undefined) {
      throw new Misuse(`${name}() takes a key in quotes first, as in ${name}("order:*", args.id)`, literal ?? part);
    }
    const key = parseKey(typed);
    if (!key.ok) throw new Misuse(`${key.problem}. Write * where an argument goes`, literal);
    const stars = key.value.split("*").length - 1;
    if (stars !== args.length) {
      throw new Misuse(`"${typed}" has ${stars} *, so ${name}() takes ${stars} after it, not ${args.length}`, literal);
    }
    const paths = args.map(serialize).filter((text) => /^args(\.\w+)+$/.test(text));
    this.facts.push({ key: key.value, paths, start: literal.start, end: literal.end });
    const type = name === "known" ? "bool" : "dyn";
    return this.#own(part, type, factReader(name, key.value), this.#all(args, bound, WEIGHED));
  }

  #matches(subject: ASTNode, pattern: ASTNode, bound: Bound, part: Part): string {
    const source = textOf(pattern);
    let constant: Regex | undefined;
    if (source !== undefined) {
      const regex = parseRegex(source);
      if (!regex.ok) throw new Misuse(regex.problem, pattern);
      constant = regex.value;
    }
    part.kind = "method";
    return this.#own(part, "bool", matcher(constant), this.#all([subject, pattern], bound, OPERAND));
  }

  #call(name: string, args: ASTNode[], bound: Bound, part: Part): string {
    const [first, second] = args;
    if (name.startsWith("_")) throw new Misuse(`there is no function ${name}`, part);
    if (name === "fact" || name === "known") return this.#readFact(name, args, bound, part);
    if (name === "matches" && first && second && args.length === 2) return this.#matches(first, second, bound, part);
    if (name === "has") {
      if (first?.op !== "." || second) throw new Misuse("has() takes a field, as in has(args.id)", part);
      return this.#own(part, "bool", fieldTest(first.args[1]), this.#wrap(first.args[0], bound, UNWEIGHED));
    }
    const list = this.#all(args, bound, WEIGHED);
    if (name === "duration") {
      const own = { type: "string", apply: durationText };
      return `duration(_(${this.parts.push({ ...part, kind: "literal", own }) - 1}, [${list}]))`;
    }
    const own = OWN_FUNCTIONS.get(`${name}/${args.length}`);
    return own ? this.#own(part, own.type, own.apply, list) : `${name}(${list})`;
  }

  #method(name: string, receiver: ASTNode, args: ASTNode[], bound: Bound, part: Part): string {
    const [first, ...rest] = args;
    if (name === "matches" && first && rest.length === 0) return this.#matches(receiver, first, bound, part);
    const isBind = name === "bind" && receiver.op === "id" && receiver.args === "cel";
    if (first?.op !== "id" || !(isBind || LOOPS.includes(name))) {
      part.kind = "method";
      return `${this.#wrap(receiver, bound, OPERAND)}.${name}(${this.#all(args, bound, OPERAND)})`;
    }
    // The prefix keeps a user's variable apart from the library's own names.
    const [variable, within] = [`v_${first.args}`, new Set([...bound, first.args])];
    if (isBind) {
      const value = this.#all(rest.slice(0, 1), bound, UNWEIGHED);
      return `cel.bind(${variable}, ${value}, ${this.#all(rest.slice(1), within, UNWEIGHED)})`;
    }
    part.kind = "loop";
    return `${this.#wrap(receiver, bound, WEIGHED)}.${name}(${variable}, ${this.#all(rest, within, UNWEIGHED)})`;
  }
}
