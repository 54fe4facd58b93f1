import {
  asNumber,
  DEFAULT_SOURCE,
  isBuiltInKey,
  isScratchKey,
  MODEL_SOURCE,
  matchesPattern,
  type NameKind,
  type Project,
  sameValue,
  specOf,
  type Value,
} from "../../model";
import { fingerprint } from "../../model/short-text";
import { matchSignature } from "../actions/signature";
import { withheldValue } from "../withheld";
import { namesOf, type ProjectNames } from "./project-names";

/** Names that tell nothing about anyone: the format's own, and the tools that common agents come with. */
const COMMON_NAMES: Partial<Record<NameKind, readonly string[]>> = {
  source: [DEFAULT_SOURCE, MODEL_SOURCE, "gate", "importer", "planner", "registers", "retry", "sensor"],
  relation: ["BLOCKED_BY", "COMPLETED", "EVIDENCE", "IMPLIES", "LEADS_TO", "REQUIRES", "SIMILAR"],
  tool: [
    ...["Agent", "Bash", "Edit", "Glob", "Grep", "MultiEdit", "Read", "Task", "TodoWrite", "WebFetch", "WebSearch"],
    ...["Write", "apply_patch", "bash", "edit", "exec_command", "read", "read_file", "shell", "update_plan", "write"],
  ],
};

/**
 * Replaces each name that the project does not hold with a numbered one, such as `agent-2`. Equal names get equal
 * stand-ins. They count up in the order of the log, so that unlike a hash they confirm no guess.
 */
export class StandIns {
  readonly #project: Project;
  readonly #names: ProjectNames;
  readonly #given = new Map<string, Map<string, string>>();
  readonly #counts = new Map<string, number>();

  constructor(project: Project) {
    this.#project = project;
    this.#names = namesOf(project);
  }

  /** `spell` gives the stand-in for a number. */
  #for(kind: string, original: string, spell = (count: number): string => `${kind}-${count}`): string {
    const given = this.#given.get(kind) ?? new Map<string, string>();
    this.#given.set(kind, given);
    let standIn = given.get(original);
    if (standIn !== undefined) return standIn;
    do {
      const count = (this.#counts.get(kind) ?? 0) + 1;
      this.#counts.set(kind, count);
      standIn = spell(count);
    } while (this.#names.texts.has(standIn));
    given.set(original, standIn);
    return standIn;
  }

  name(kind: NameKind, name: string): string {
    if (this.#names.texts.has(name) || COMMON_NAMES[kind]?.includes(name)) return name;
    if (kind === "rules" && name === matchSignature(this.#project)) return name;
    if (kind === "node") return this.#given.get("skill")?.get(name) ?? this.key(name);
    return this.#for(kind, name);
  }

  /** The stand-in falls under the same declaration as the key, so it has the same type, lifetime and owners. */
  key(key: string): string {
    if (this.#names.texts.has(key) && !/[\s,=<>!]/u.test(key)) return key;
    return this.#for("fact", key, (count) => {
      const spec = specOf(this.#project, key);
      if (isScratchKey(key)) return `scratch.note-${count}`;
      const patterns = [
        ...this.#names.keyPatterns.filter((pattern) => matchesPattern(pattern, key)),
        ...(isBuiltInKey(key) ? [`${key.slice(0, key.indexOf(":"))}:*`] : []),
        spec.key,
      ];
      // An earlier family may catch one spelling, as `*-*` would.
      const spellings = [`fact-${count}`, `${count}`, `_${count}_`];
      const candidates = spellings.flatMap((word) => patterns.map((pattern) => pattern.replaceAll("*", word)));
      const isAlike = (candidate: string): boolean => specOf(this.#project, candidate) === spec;
      return candidates.find((candidate) => !this.#names.texts.has(candidate) && isAlike(candidate)) ?? `fact-${count}`;
    });
  }

  /** Numbers, and true and false, stay. A text stays only if the project's rules can tell it from any other. */
  value(key: string, value: Value): Value {
    if (typeof value !== "string" || this.#names.texts.has(value) || ["", "true", "false"].includes(value))
      return value;
    const isCompared = this.#names.numericKeys.has(key) && asNumber(value) !== undefined;
    const isDeclared = specOf(this.#project, key).values?.some((declared) => sameValue(declared, value));
    return isCompared || isDeclared ? value : this.#for("value", value);
  }

  /** For a record, of which nothing stays. */
  record(value: unknown): Value {
    return this.#for("record", fingerprint(JSON.stringify(value)), withheldValue);
  }

  /** For a model's note, which no rule reads, so that not even a number need stay. */
  note(value: unknown): Value {
    return typeof value === "boolean" ? value : this.#for("note", JSON.stringify(value));
  }
}
