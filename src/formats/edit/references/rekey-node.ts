// Respells or removes the parts of one condition, effect, cost or `let`, as it is written.
import {
  type Expression,
  familyOf,
  parseEffect,
  parseExpression,
  parseFactCondition,
  placeholdersOf,
  rekeyExpression,
  rootOf,
} from "../../../model";
import { clauseText } from "../../project/clauses";
import { isComputedNode, isRuleNode } from "../../project/rule-fields";
import { wordsIn } from "../../syntax/list-text";
import type { Node } from "../../syntax/tree";
import { formatClause } from "../fields/field-values";
import { refuse } from "../refused-edit";
import { opened } from "../text/difference";
import { entriesOf, listNode, mapNode, toNode } from "../text/patch";

/** The new name of each old one. Undefined takes it away. */
export type Changes = ReadonlyMap<string, string | undefined>;

const starsIn = (key: string): number => key.split("*").length - 1;

/** Says what becomes of each part of a clause. Undefined takes the clause away. */
export interface Respelling {
  /** A key, which may hold placeholders, or the pattern of a `fact()`. */
  key(key: string): string | undefined;
  /** The value that a line gives or compares with, as it is written. */
  operand?(key: string, written: string): string | undefined;
  /** An expression's source, before its keys are respelt. */
  source?(expression: Expression): string;
  say?(text: string): string;
}

/** `booking:{id}` follows `booking:*`, and keeps its placeholders. */
const renaming = (changes: Changes): Respelling => ({
  key(key) {
    const family = familyOf(key);
    const to = changes.has(family) ? changes.get(family) : family;
    if (to === undefined || to === family || family === key) return to === family ? key : to;
    const fillers = key.match(/\{[^}]*\}|\*/g) ?? [];
    if (fillers.length !== starsIn(to)) refuse(`${key} is in use, so the new name needs as many * as ${family}`);
    return to.replaceAll("*", () => fillers.shift() ?? "*");
  },
});

/** Each method gives back the same node when nothing in it changes, and undefined when it cannot stay. */
export class Rekeying {
  readonly #respelling: Respelling;
  /** The skill's names from `let` that have gone, and take with them whatever uses them. */
  readonly #lostLets: Set<string>;

  constructor(changes: Changes | Respelling, lostLets = new Set<string>()) {
    this.#respelling = "key" in changes ? changes : renaming(changes);
    this.#lostLets = lostLets;
  }

  key(key: string): string | undefined {
    return placeholdersOf(key).some((path) => this.#lostLets.has(rootOf(path))) ? undefined : this.#respelling.key(key);
  }

  #expression(node: Node): Node | undefined {
    const written = node.kind === "scalar" ? parseExpression(node.text) : undefined;
    if (!written?.ok) return node;
    const { source } = written.value;
    const respelt = this.#respelling.source?.(written.value) ?? source;
    const read = respelt === source ? written : parseExpression(respelt);
    if (!read.ok) refuse(`${source} would become ${respelt}, where ${read.problem}`);
    const { names, facts } = read.value;
    if (names.some(({ name }) => this.#lostLets.has(name))) return undefined;
    for (const { key } of facts) {
      const to = this.key(key);
      if (to === undefined) return undefined;
      if (starsIn(to) !== starsIn(key)) refuse(`an expression reads ${key}, so the new name needs as many * as that`);
    }
    const changed = rekeyExpression(read.value, (key) => this.key(key) ?? key).source;
    return changed === source ? node : toNode(changed);
  }

  #line(node: Node, use: "condition" | "effect"): Node | undefined {
    const text = clauseText(node)?.trim() ?? "";
    const clause = (use === "effect" ? parseEffect : parseFactCondition)(text, { stale: true, placeholders: true });
    if (!clause.ok) return node;
    const { key } = clause.value;
    const path = "placeholder" in clause.value ? clause.value.placeholder : undefined;
    const to = this.key(key);
    if (to === undefined || (path && this.#lostLets.has(rootOf(path)))) return undefined;
    const lead = /^(?:(?:not|stale|unknown)\s+(?=[^\s=<>!]))?/i.exec(text)?.[0] ?? "";
    const rekeyed =
      to === key || text.startsWith(key, lead.length)
        ? lead + (to === key ? text.slice(lead.length) : to + text.slice(lead.length + key.length))
        : formatClause({ ...clause.value, key: to });
    const [, head = rekeyed, written] = /^(.+?(?:[=!<>]=|[=<>])\s*)(.+)$/s.exec(rekeyed) ?? [];
    const operand = written && this.#respelling.operand ? this.#respelling.operand(key, written) : (written ?? "");
    if (operand === undefined) return undefined;
    return head + operand === text ? node : toNode(head + operand);
  }

  /** The conditions of an `any` or a `that`, which stays while one of them does. */
  #parts(node: Node): Node | undefined {
    const items = wordsIn(node);
    const changed = items.map((item) => this.clause(item, "condition"));
    if (changed.every((item, index) => item === items[index])) return node;
    return changed.some(Boolean) ? listNode(changed.filter((item) => item !== undefined)) : undefined;
  }

  #field(name: string, node: Node): Node | undefined {
    if (name === "rule" || name === "to" || name === "each" || name === "if") return this.#expression(node);
    if (name === "any" || name === "that") return this.#parts(node);
    const said = name === "say" && node.kind === "scalar" ? this.#respelling.say?.(node.text) : undefined;
    if (said !== undefined && node.kind === "scalar" && said !== node.text) return toNode(said);
    return name === "set" ? this.#line(node, "condition") : node;
  }

  clause(typed: Node, use: "condition" | "effect"): Node | undefined {
    const node = opened(typed);
    if (!(use === "effect" ? isComputedNode : isRuleNode)(node)) return this.#line(typed, use);
    const fields: [string, Node][] = [];
    for (const { key, node: value } of entriesOf(node)) {
      const changed = this.#field(key.toLowerCase(), value);
      if (changed === undefined) return undefined;
      fields.push([key, changed]);
    }
    return entriesOf(node).every((entry, index) => entry.node === fields[index]?.[1]) ? typed : mapNode(fields);
  }

  /** A computed cost. */
  cost(typed: Node): Node | undefined {
    const [entry] = entriesOf(opened(typed));
    const changed = entry ? this.#expression(entry.node) : typed;
    return !entry || changed === entry.node ? typed : changed && mapNode([[entry.key, changed]]);
  }

  /** Notes the names that go, so it comes before the skill's clauses. */
  lets(typed: Node): Node | undefined {
    const entries = entriesOf(opened(typed));
    const kept = entries.flatMap(({ key, node }): [string, Node][] => {
      const changed = this.#expression(node);
      if (changed === undefined) this.#lostLets.add(key);
      return changed ? [[key, changed]] : [];
    });
    if (entries.every(({ node }, index) => node === kept[index]?.[1])) return typed;
    return kept.length > 0 ? mapNode(kept) : undefined;
  }
}
