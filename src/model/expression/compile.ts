import { type ASTNode, TypeError as CelTypeError, Environment, ParseError } from "@marcbachmann/cel-js";
import { LIMITS } from "../limits";
import type { Expression, ParsedExpression } from "./expression";
import { Misuse, type Part, Rewriting } from "./rewrite";

/** Is handed each part of a running expression. */
export interface Runner {
  /** The library's value for the part is `evaluator.run(node, context)`. */
  visit(part: Part, evaluator: Evaluator, node: ASTNode, context: unknown): unknown;
}

interface Program extends Pick<Expression, "names" | "facts" | "gives"> {
  ok: true;
  run(runner: Runner): unknown;
}

/** The parts of the library's macro interface that are used here. */
interface Checker {
  check(node: ASTNode, context: unknown): { name: string };
  getType(name: string): unknown;
}
export interface Evaluator {
  run(node: ASTNode, context: unknown): unknown;
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};
const MOST_KEPT_PROGRAMS = 5000;
/** The wrappers make an expression this many times deeper. */
const DEPTHS = { written: 60, wrapped: 400 };

/** The macro has no other way to the parts of the expression that is being parsed, or to the runner of one that runs. */
interface Compiler {
  plain: Environment;
  wrapped: Environment;
  parts: readonly Part[];
  runner?: Runner | undefined;
  programs: Map<string, Program>;
}

function wrapperMacro(using: Compiler, part: Part, inner: ASTNode): object {
  return {
    async: false,
    typeCheck(checker: Checker, _: unknown, context: unknown): unknown {
      try {
        const type = checker.check(inner, context);
        if (part.own) return checker.getType(part.own.type);
        // Left to run time, where whole and fractional numbers mix.
        return type.name === "int" || type.name === "double" ? checker.getType("dyn") : type;
      } catch (error) {
        throw error instanceof CelTypeError ? new Misuse(error.summary, part) : error;
      }
    },
    evaluate: (evaluator: Evaluator, _: unknown, context: unknown): unknown =>
      using.runner?.visit(part, evaluator, inner, context),
  };
}

function makeCompiler(): Compiler {
  const wrapped = new Environment({ homogeneousAggregateLiterals: false, limits: { maxDepth: DEPTHS.wrapped } });
  const plain = new Environment({ limits: { maxDepth: DEPTHS.written } });
  const made: Compiler = { plain, wrapped, parts: [], programs: new Map() };
  wrapped.registerFunction("_(ast, ast): dyn", ({ args }: { args: [ASTNode, ASTNode] }) =>
    wrapperMacro(made, made.parts[Number(args[0].args)] as Part, args[1]),
  );
  for (const [op, apply] of Object.entries(ARITHMETIC)) {
    const mixed = (a: unknown, b: unknown): number => apply(Number(a), Number(b));
    wrapped.registerOperator(`int ${op} double: double`, mixed).registerOperator(`double ${op} int: double`, mixed);
    if (op === "%") wrapped.registerOperator("double % double: double", mixed);
  }
  return made;
}

/** Made at the first expression, since most projects have none. It only caches. */
let compiler: Compiler | undefined;

/** What an expression gives, unless that may be true or false. Numbers are typed only at run time. */
function kindOf(root: ASTNode, type = "dyn"): string | undefined {
  if (type === "bool") return undefined;
  if (type !== "dyn") return type === "string" ? "text" : `a ${type.replace(/<.*|.*\./, "").toLowerCase()}`;
  if (root.op in ARITHMETIC || root.op === "-_") return "the result of arithmetic";
  if (root.op === "value") return root.args === null ? "null" : "a number";
  const isCall = root.op === "call" || root.op === "rcall";
  return isCall && ["size", "min", "max", "int", "double"].includes(root.args[0]) ? "a number" : undefined;
}

function build(using: Compiler, source: string): Program {
  const { ast } = using.plain.parse(source);
  const { text, parts, names, facts } = new Rewriting(ast);
  using.parts = parts;
  const evaluate = using.wrapped.parse(text);
  const { error, type } = evaluate.check();
  if (error) throw error;
  const run = (runner: Runner): unknown => {
    const outer = using.runner;
    using.runner = runner;
    try {
      return evaluate();
    } finally {
      using.runner = outer;
    }
  };
  return { ok: true, names, facts, gives: kindOf(ast, type), run };
}

export function compile(source: string): Program | Extract<ParsedExpression, { ok: false }> {
  compiler ??= makeCompiler();
  const { programs } = compiler;
  const kept = programs.get(source);
  if (kept) return kept;
  try {
    const program = build(compiler, source);
    if (programs.size >= MOST_KEPT_PROGRAMS) programs.clear();
    programs.set(source, program);
    return program;
  } catch (error) {
    if (error instanceof Misuse) return { ok: false, problem: error.message, offset: error.offset };
    if (error instanceof RangeError) return { ok: false, problem: "it is nested too deeply", offset: 0 };
    if (!(error instanceof ParseError || error instanceof CelTypeError)) throw error;
    const offset = Math.min(error.range?.start ?? 0, source.length);
    if (error.code === "limit_exceeded" && error.summary.includes("maxDepth"))
      return { ok: false, problem: `it is nested deeper than the limit of ${DEPTHS.written} levels`, offset };
    return { ok: false, problem: offset === source.length ? "it ends too soon" : error.summary, offset };
  }
}

/** Checks the syntax, the types and the functions. Which names it may use is for its place to say. */
export function parseExpression(source: string): ParsedExpression {
  if (source.length > LIMITS.expressionCharacters) {
    return {
      ok: false,
      problem: `it is longer than the limit of ${LIMITS.expressionCharacters} characters`,
      offset: 0,
    };
  }
  const result = compile(source);
  if (!result.ok) return result;
  const { names, facts, gives } = result;
  return { ok: true, value: { source, names, facts, ...(gives && { gives }) } };
}
