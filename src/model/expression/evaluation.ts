import { type ASTNode, EvaluationError } from "@marcbachmann/cel-js";
import { LIMITS } from "../limits";
import { type Evaluated, Unknown } from "./cause";
import { compile, type Evaluator, type Runner } from "./compile";
import type { Expression } from "./expression";
import type { Host } from "./functions";
import type { Part } from "./rewrite";
import { weightOf } from "./values";
import { quotePart, type Working, WorkingLog } from "./working";

/** All that an expression can reach. */
interface Bindings {
  /** Undefined for a name that has no value here. */
  variable(name: string): Evaluated | undefined;
  fact(key: string): Evaluated;
  /** Gains the key of each fact that is read. */
  read?: string[];
  lets: ReadonlyMap<string, Expression> | undefined;
}

const MISSING_CODES = ["no_such_key", "index_out_of_bounds"];
const PRODUCT_SHARE = 1 / 4;

function knownValue({ cause, value }: Evaluated): unknown {
  if (cause) throw Unknown.because(cause);
  return value;
}

function asUnknown(error: unknown, part: string): Unknown {
  if (error instanceof Unknown) return error;
  if (!(error instanceof EvaluationError))
    return Unknown.because({ kind: "error", part, problem: (error as Error).message });
  if (MISSING_CODES.includes(error.code)) return Unknown.because({ kind: "missing", part });
  return Unknown.because({ kind: "error", part, problem: error.summary.replace(/dyn<(\w+)>/g, "$1") });
}

/** Evaluates the expressions of one action in one world. Each `let` is worked out once, when it is first needed. */
export class Evaluation implements Host, Runner {
  readonly #bindings: Bindings;
  readonly #log: WorkingLog | undefined;
  #lets: Map<string, { result: Evaluated; working: Working | undefined; keys: string[] }> | undefined;
  /** Of the expression that is running. */
  #source = "";
  #steps = 0;
  #spent: Unknown | undefined;
  /** The weights of the operands evaluated so far, for each method call that is under way. */
  readonly #operands: number[][] = [];

  /** With `showsWorking`, `working` holds the parts of the last expression with their values. */
  constructor(bindings: Bindings, showsWorking = false) {
    this.#bindings = bindings;
    this.#log = showsWorking ? new WorkingLog() : undefined;
  }

  get working(): Working | undefined {
    return this.#log?.last;
  }

  /** While true, evaluations share one limit of steps, as the items of an `each` do. */
  sharesSteps = false;
  /** Of all its evaluations together. */
  stepsTaken = 0;

  #begin(): void {
    if (this.sharesSteps) return;
    this.#steps = 0;
    this.#spent = undefined;
  }

  evaluate(expression: Expression): Evaluated {
    this.#begin();
    const result = this.#run(expression);
    return this.#steps > LIMITS.expressionSteps ? { cause: { kind: "steps" } } : result;
  }

  /** The value of a variable or a `let`, or undefined if there is no such name. */
  lookUp(name: string): Evaluated | undefined {
    this.#begin();
    return this.#lookUp(name);
  }

  #lookUp(name: string): Evaluated | undefined {
    const expression = this.#bindings.lets?.get(name);
    if (!expression) return this.#bindings.variable(name);
    const { read = [] } = this.#bindings;
    const readBefore = read.length;
    const known = this.#lets?.get(name);
    if (known) {
      this.#log?.repeat(known.working);
      this.#steps += known.keys.length;
      for (const key of known.keys) read.push(key);
      return known.result;
    }
    const result = this.#run(expression);
    if (this.#spent) return { cause: this.#spent.why };
    this.#lets ??= new Map();
    this.#lets.set(name, { result, working: this.#log?.last, keys: [...new Set(read.slice(readBefore))] });
    return result;
  }

  #run({ source }: Expression): Evaluated {
    const program = compile(source);
    if (!program.ok) throw new Error(`An expression was evaluated without being validated: ${program.problem}`);
    const outer = this.#source;
    this.#source = source;
    try {
      return { cause: undefined, value: program.run(this) };
    } catch (error) {
      return { cause: asUnknown(error, source).why };
    } finally {
      this.#source = outer;
    }
  }

  visit(part: Part, evaluator: Evaluator, node: ASTNode, context: unknown): unknown {
    this.spend(1);
    this.#log?.enter(this.#source, part);
    try {
      const value = this.#compute(part, evaluator, node, context);
      if (part.isWeighed) this.#weigh(value, part);
      this.#log?.leave({ cause: undefined, value });
      return value;
    } catch (error) {
      const unknown = error instanceof Unknown ? error : asUnknown(error, quotePart(this.#source, part));
      this.#log?.leave({ cause: unknown.why });
      throw unknown;
    }
  }

  #compute({ kind, own }: Part, evaluator: Evaluator, node: ASTNode, context: unknown): unknown {
    if (own && kind === "variable") return own.apply(this, []);
    if (kind === "method") this.#operands.push([]);
    try {
      const value = evaluator.run(node, context);
      return own ? own.apply(this, value as unknown[]) : value;
    } finally {
      if (kind === "method") this.#operands.pop();
    }
  }

  /** Charges for a value before it is worked on. A method such as `lastIndexOf` may do the product of two sizes. */
  #weigh(value: unknown, { isOperand }: Part): void {
    const weight = weightOf(value);
    const others = isOperand ? this.#operands.at(-1) : undefined;
    this.spend(weight + weight * (others ? Math.max(0, ...others) : 0) * PRODUCT_SHARE);
    others?.push(weight);
  }

  spend(steps: number): void {
    this.#steps += steps;
    this.stepsTaken += steps;
    if (this.#steps <= LIMITS.expressionSteps) return;
    this.#spent ??= Unknown.because({ kind: "steps" });
    throw this.#spent;
  }

  variable(name: string): unknown {
    return knownValue(this.#lookUp(name) ?? { cause: { kind: "missing", part: name } });
  }

  #cite(key: string): void {
    this.#log?.cite(key);
    this.#bindings.read?.push(key);
  }

  fact(key: string): unknown {
    this.#cite(key);
    return knownValue(this.#bindings.fact(key));
  }

  isKnown(key: string): boolean {
    this.#cite(key);
    return this.#bindings.fact(key).cause === undefined;
  }
}
