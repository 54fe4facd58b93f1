// Finds the values that an expression spells out, so that lint can hold them against a fact's declaration.
import { type ASTNode, parse } from "@marcbachmann/cel-js";
import type { Lets } from "../reads";
import type { Value } from "../value";
import type { Expression } from "./expression";

function literalAt(node: ASTNode): Value[] {
  if (node.op !== "value") return [];
  if (typeof node.args === "bigint") return [Number(node.args)];
  return ["string", "number", "boolean"].includes(typeof node.args) ? [node.args as Value] : [];
}

function nodesIn(part: unknown): ASTNode[] {
  if (Array.isArray(part)) return part.flatMap(nodesIn);
  const isNode = typeof part === "object" && part !== null && "op" in part;
  return isNode ? [part as ASTNode, ...nodesIn((part as ASTNode).args)] : [];
}

/** The key whose value a part is: that of a `fact()`, also through names from `let`. */
function keyAt(node: ASTNode, { facts, names }: Expression, lets: Lets | undefined): string | undefined {
  if (node.op === "call" && node.args[0] === "fact")
    return facts.find(({ start }) => start === node.args[1][0]?.start)?.key;
  const name = node.op === "id" ? names.find(({ start }) => start === node.start)?.name : undefined;
  const named = name === undefined ? undefined : lets?.get(name);
  return named && keyAt(parse(named.source).ast, named, lets);
}

/** Each literal that a fact is tested for, with `==`, `!=` or `in`. */
export function comparedLiteralsOf(expression: Expression, lets?: Lets): { key: string; value: Value }[] {
  return nodesIn(parse(expression.source).ast).flatMap((node) => {
    if (node.op !== "==" && node.op !== "!=" && node.op !== "in") return [];
    const pairs = (subject: ASTNode, others: readonly ASTNode[]): { key: string; value: Value }[] => {
      const values = others.flatMap(literalAt);
      const key = values.length > 0 ? keyAt(subject, expression, lets) : undefined;
      return key === undefined ? [] : values.map((value) => ({ key, value }));
    };
    const [left, right] = node.args;
    if (node.op === "in") return right.op === "list" ? pairs(left, right.args) : [];
    return [...pairs(left, [right]), ...pairs(right, [left])];
  });
}

/** The literals that an expression may give as they are: itself, or a branch of `? :`. */
export function resultLiteralsOf({ source }: Expression): Value[] {
  const within = (node: ASTNode): Value[] => (node.op === "?:" ? node.args.slice(1).flatMap(within) : literalAt(node));
  return within(parse(source).ast);
}
