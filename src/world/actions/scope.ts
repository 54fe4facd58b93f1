import {
  type Action,
  type Cause,
  dataOf,
  type Evaluated,
  Evaluation,
  type Expression,
  escapeForKey,
  fillPlaceholders,
  hasPlaceholder,
  type Instant,
  isScratchKey,
  jsonOf,
  type Project,
  parseIfJson,
  plainOf,
  specOf,
  type Working,
} from "../../model";
import { type Belief, beliefOf } from "../belief/belief";
import { isWithheld } from "../withheld";
import type { World } from "../world";

const known = (value: unknown): Evaluated => ({ cause: undefined, value });
const isMap = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The text blocks of an MCP result are its output. */
export function unwrapped(text: string): string {
  if (!/^\s*[[{]/.test(text) || !/"text"/.test(text)) return text;
  const data = parseIfJson(text);
  const isEnvelope = (name: string): boolean => ["content", "isError", "structuredContent", "_meta"].includes(name);
  const blocks = isMap(data) && !Array.isArray(data) && Object.keys(data).every(isEnvelope) ? data.content : data;
  if (!Array.isArray(blocks) || !blocks.every((block) => isMap(block) && typeof block.type === "string")) return text;
  const texts = blocks.filter((block) => block.type === "text" && typeof block.text === "string");
  return texts.length > 0 ? texts.map((block) => block.text).join("\n") : text;
}

/** What `output` holds for a result that printed this. */
export const outputOf = (text: string): unknown => parseIfJson(unwrapped(text));

/** A value as a key or a sentence holds it. What is not text is JSON. */
export function textOf(value: unknown): string {
  const plain = plainOf(value);
  return typeof plain === "string" ? plain : jsonOf(plain);
}

/** What conditions and effects can see: one world at one time and, for a skill's, one action. */
export class Scope {
  readonly project: Project;
  readonly world: World;
  readonly now: Instant;
  readonly action: Action | undefined;
  /** The facts that have been read, for a verdict to cite. The caller empties it. */
  readonly read: string[] = [];
  readonly showsWorking: boolean;
  #evaluation: Evaluation | undefined;
  #item: unknown;
  #text: string | undefined;
  #output: Evaluated | undefined;

  constructor(project: Project, world: World, action?: Action, now = world.clock, showsWorking = false) {
    this.project = project;
    this.world = world;
    this.action = action;
    this.now = now;
    this.showsWorking = showsWorking;
  }

  /** Made at the first expression, since most skills have none. */
  get #evaluator(): Evaluation {
    this.#evaluation ??= new Evaluation(this, this.showsWorking);
    return this.#evaluation;
  }

  get lets(): ReadonlyMap<string, Expression> | undefined {
    return this.action?.skill.lets;
  }

  /** The parts of the last expression, with their values. */
  get working(): Working | undefined {
    return this.#evaluation?.working;
  }

  /** The work that its expressions have taken. */
  get stepsTaken(): number {
    return this.#evaluation?.stepsTaken ?? 0;
  }

  evaluate(expression: Expression): Evaluated {
    return this.#evaluator.evaluate(expression);
  }

  /** Calls `use` with `item` set to each of the items in turn. They share one limit of steps. */
  forEach(items: readonly unknown[], use: () => void): void {
    this.#evaluator.sharesSteps = true;
    for (const item of items) {
      this.#item = item;
      use();
    }
    this.#item = undefined;
    this.#evaluator.sharesSteps = false;
  }

  variable(name: string): Evaluated | undefined {
    if (name === "now") return known(new Date(this.now));
    if (name === "item") return this.#item === undefined ? undefined : known(this.#item);
    if (this.action?.keys) return { cause: { kind: "withheld" } };
    if (name === "args") return this.action?.args && known(this.action.args);
    if ((name !== "text" && name !== "output") || this.action?.text === undefined) return undefined;
    this.#text ??= unwrapped(this.action.text);
    if (name === "text") return known(this.#text);
    this.#output ??= known(parseIfJson(this.#text));
    return this.#output;
  }

  belief(key: string): Belief {
    return beliefOf(this.project, this.world, key, this.now);
  }

  fact(key: string): Evaluated {
    const { status, value } = this.belief(key);
    if (isScratchKey(key) || value === undefined) return { cause: { kind: "fact", key, status: "unknown" } };
    if (status === "known" && isWithheld(value)) return { cause: { kind: "withheld" } };
    if (status !== "known") return { cause: { kind: "fact", key, status } };
    return known(typeof value === "string" ? dataOf(specOf(this.project, key), value) : value);
  }

  /** The value of a placeholder. Its first part is an argument if there is one of that name. */
  lookUp(path: string): Evaluated {
    const args = this.action?.args;
    const missing = { cause: { kind: "missing", part: path } } as const;
    const fields = args && Object.hasOwn(args, path) ? [path] : path.split(".");
    const root = fields.shift() ?? "";
    const start = args && Object.hasOwn(args, root) ? known(args[root]) : (this.#evaluator.lookUp(root) ?? missing);
    if (start.cause) return start;
    let { value } = start;
    for (const field of fields) value = isMap(value) && Object.hasOwn(value, field) ? value[field] : undefined;
    return value === undefined || value === null ? missing : known(value);
  }

  /** A key with its placeholders filled, or why one cannot be. */
  fillKey(template: string): string | Cause {
    if (!hasPlaceholder(template)) return template;
    const { keys } = this.action ?? {};
    if (keys) return keys[template] ?? { kind: "missing", part: template };
    let problem: Cause | undefined;
    const key = fillPlaceholders(template, (path) => {
      const { cause, value } = this.lookUp(path);
      problem ??= cause;
      return cause ? undefined : escapeForKey(textOf(value));
    });
    return problem ?? key;
  }
}
