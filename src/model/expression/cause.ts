/** Why an expression, a placeholder or a condition is unknown. `part` is a piece of the source. */
export type Cause =
  /** `unknown` means that nothing ever reported the fact, or that it was forgotten. */
  | { kind: "fact"; key: string; status: "unknown" | "stale" | "uncertain" }
  | { kind: "missing"; part: string }
  | { kind: "error"; part: string; problem: string }
  | { kind: "steps" }
  /** The log was exported without its text, so what the rule read is gone. */
  | { kind: "withheld" };

/** A value, or why there is none. */
export type Evaluated = { cause: undefined; value: unknown } | { cause: Cause; value?: undefined };

/** Thrown inside an evaluation. CEL treats an error as unknown: `true || error` is true. */
export class Unknown extends Error {
  declare readonly why: Cause;

  /** Unlike `new`, this records no stack, which would cost more than the rest of the evaluation. */
  static because(why: Cause): Unknown {
    return Object.assign(Object.create(Unknown.prototype), { why });
  }
}
