import { parseKey } from "./key";
import { type Parsed, parsed, unreadable } from "./parsed";
import { asPlaceholder } from "./placeholder";
import { parseLiteral, type Value } from "./value";

export interface SyntaxOptions {
  /** Allows `STALE key`, which only triggers and machines may ask. */
  stale?: boolean;
  /** Allows what only a skill's action can supply: `{path}`, and names in an expression. */
  placeholders?: boolean;
  /** Allows `{kind}`, which a goal may hold. */
  kinds?: boolean;
}

/** The parts of a one-line condition or effect: `[NOT | STALE | UNKNOWN] key [operator value]`. */
interface Clause {
  word: string | undefined;
  key: string;
  operator: string | undefined;
  value: Value;
  /** The path, when the value is an unquoted `{path}`. */
  placeholder: string | undefined;
}

const LEADING_WORD = /^(?:(not|stale|unknown)\s+(?=[^\s=<>!])|(!)\s*(?!=))/i;
const OPERATOR = /==|!=|<=|>=|<|>|=/;

export function parseClause(source: string, options: SyntaxOptions): Parsed<Clause> {
  const text = source.trim();
  const lead = LEADING_WORD.exec(text);
  const rest = text.slice(lead?.[0].length ?? 0);
  const operator = OPERATOR.exec(rest);
  // People type `state: x` for `state:x`.
  const keyText = (operator ? rest.slice(0, operator.index) : rest).trim().replace(/:\s+/g, ":");
  const placeholders = options.placeholders || options.kinds;
  const key = parseKey(keyText, { placeholders });
  if (!key.ok) return key;
  const literal = operator ? rest.slice(operator.index + operator[0].length).trim() : "true";
  if (literal === "") return unreadable(`"${text}" has no value after ${operator?.[0]}`);
  if (OPERATOR.test(literal) && !/^["']/.test(literal)) {
    return unreadable(`"${text}" has two operators: give each condition its own item, or quote the value`);
  }
  const placeholder = placeholders ? asPlaceholder(literal) : undefined;
  const word = lead ? (lead[1]?.toUpperCase() ?? "NOT") : undefined;
  return parsed({ word, key: key.value, operator: operator?.[0], value: parseLiteral(literal), placeholder });
}
