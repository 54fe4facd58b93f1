/** A span of an expression's source, in UTF-16 units from 0. */
export interface Span {
  start: number;
  end: number;
}

/** An expression in CEL. Plain data, so that a project can cross to a worker, where it is compiled again. */
export interface Expression {
  source: string;
  /** Each use of a variable that comes from outside, such as `args` or a name from `let`. */
  names: readonly (Span & { name: string })[];
  /**
   * The key or pattern that each `fact()` and `known()` reads. The span covers the literal with its quotes, and
   * `paths` are the arguments that fill it, such as `args.id`.
   */
  facts: readonly (Span & { key: string; paths: readonly string[] })[];
  /** Set when its value can never be true or false: what it is, such as "a number". */
  gives?: string;
}

/** `offset` is where in the source the problem starts. */
export type ParsedExpression = { ok: true; value: Expression } | { ok: false; problem: string; offset: number };
