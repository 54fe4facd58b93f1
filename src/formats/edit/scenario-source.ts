import type { Diagnostic, FieldValue, Parsed, Project, ProjectFile } from "../../model";
import { clauseText } from "../project/clauses";
import { openParameters } from "../project/object-fields";
import { readProjectFile } from "../project/project-file";
import { isRuleNode } from "../project/rule-fields";
import { isNewerVersion } from "../project/version";
import { readScenario } from "../scenario/scenario-file";
import { Findings } from "../syntax/findings";
import { isEmpty, type Node, toPlain } from "../syntax/tree";
import { readItems, removeItem, writeItem } from "./fields/list";
import { fieldPath, removeIfEmptied } from "./fields/slot";
import { childPaths } from "./references/references";
import { attempt, refuse } from "./refused-edit";
import { opened } from "./text/difference";
import { Draft, describeError } from "./text/draft";
import { entriesOf, itemsOf, type Path, toNode } from "./text/patch";

/** A path is a field, or a part, one of its items and maybe a field of that. Fields go by their standard names. */
export type ScenarioEdit = { path: Path } & (
  | { op: "set"; value: FieldValue | undefined }
  /** To a part: at its end, or under `name`. */
  | { op: "add"; name?: string; value: FieldValue }
  | { op: "remove" }
  | { op: "rename"; to: string }
  /** In a list of words. Without `item` the text is added, and empty text removes the item. */
  | { op: "word"; item: string | undefined; text: string }
);

function openDraft(file: ProjectFile): Draft {
  const [draft, findings] = [new Draft(file), new Findings(file.path)];
  return isNewerVersion(draft.root, findings) ? refuse(findings.diagnostics.map(describeError).join()) : draft;
}

/** The names of items, and the values under a fact's truth, are the user's own and have only one spelling. */
const spelt = (draft: Draft, path: Path): Path =>
  path.reduce<Path>((above, step, depth) => {
    const isField = typeof step === "string" && (depth === 0 || (depth === 2 && path[0] !== "truth"));
    return isField ? fieldPath(draft, above, step) : above.concat(step);
  }, []);

const spelling = (node: Node): string => (node.kind === "scalar" ? node.text : JSON.stringify(toPlain(node)));

const isArguments = (path: Path): boolean => path[0] === "events" && path[2] === "args" && path.length === 3;

const wordsAt = (draft: Draft, path: Path): string[] =>
  readItems({ draft, path, isPortable: false }).map(
    (item) => (isRuleNode(item) ? undefined : clauseText(item)) ?? spelling(item),
  );

/** What a scenario's file says, as it is written, whether or not that makes sense. */
export class ScenarioSource {
  readonly #draft: Draft;

  private constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** Fails only if the file is not a YAML map of this version. */
  static of(file: ProjectFile): Parsed<ScenarioSource> {
    return attempt(() => new ScenarioSource(openDraft(file)));
  }

  #node(path: Path): Node | undefined {
    return this.#draft.get(spelt(this.#draft, path));
  }

  /** Undefined unless a single value is there, or an event's arguments. */
  text(path: Path): string | undefined {
    const node = this.#node(path);
    if (isArguments(path) && node?.kind === "map")
      return node.entries.map((entry) => `${entry.key}: ${spelling(entry.node)}`).join(", ");
    return node?.kind === "scalar" && !isEmpty(node) ? node.text.trim() : undefined;
  }

  words(path: Path): string[] {
    return wordsAt(this.#draft, spelt(this.#draft, path));
  }

  /** The keys of a map, or the positions of a list. */
  children(path: Path): (string | number)[] {
    return childPaths(this.#draft, spelt(this.#draft, path)).flatMap((child) => child.slice(-1));
  }

  /** The first and last line of an item. */
  lines(path: Path): [first: number, last: number] {
    const node = this.#node(path);
    const entry = entriesOf(this.#node(path.slice(0, -1))).find(({ key }) => key === path.at(-1));
    const lastOf = (outer: Node): number => {
      const inner = itemsOf(outer).at(-1) ?? entriesOf(outer).at(-1)?.node;
      return inner ? lastOf(inner) : outer.line;
    };
    return node ? [entry?.line ?? node.line, lastOf(node)] : [1, 1];
  }
}

function changeWord(draft: Draft, path: Path, item: string | undefined, text: string): void {
  const [words, slot] = [wordsAt(draft, path), { draft, path, isPortable: false }];
  const index = item === undefined ? words.length : words.indexOf(item);
  if (index < 0) refuse(`${item} is no longer in this list`);
  if (text !== item && words.includes(text)) refuse(`${text} is already in this list`);
  if (text !== "") writeItem(slot, index, opened(toNode(text)));
  // An empty list is not the same as none: an empty goal replaces the project's.
  else if (words.length === 1) draft.remove(path, true);
  else removeItem(slot, index);
}

/** A map that replaces a map is written entry by entry, so that the comments in it stay. */
function setValue(draft: Draft, path: Path, node: Node): void {
  const [old, entries] = [entriesOf(draft.get(path)), entriesOf(node)];
  if (old.length === 0 || entries.length === 0) {
    draft.set(path, node);
    return;
  }
  for (const entry of entries) draft.set([...path, entry.key], entry.node);
  for (const { key } of old) if (!entries.some((entry) => entry.key === key)) draft.remove([...path, key]);
}

function change(draft: Draft, edit: ScenarioEdit): void {
  const path = spelt(draft, edit.path);
  const above = path.slice(0, -1);
  const free = (parent: Path, name: string): string => {
    if (name === "") refuse("a name cannot be empty");
    return draft.get([...parent, name]) ? refuse(`${name} is already here`) : name;
  };
  if (path.length > 1 && !draft.get(path.slice(0, 2))) refuse("this item is no longer in the file");
  if (edit.op === "word") changeWord(draft, path, edit.item, edit.text);
  else if (edit.op === "rename") draft.rename(path, free(above, edit.to));
  else if (edit.op === "add") {
    const step = edit.name === undefined ? itemsOf(draft.get(path)).length : free(path, edit.name);
    draft.set([...path, step], toNode(edit.value));
  } else if (edit.op === "set" && edit.value !== undefined) {
    const node = toNode(edit.value);
    setValue(draft, path, (isArguments(edit.path) && openParameters(node, "args", new Findings(""))) || node);
  } else if (draft.get(path)) {
    draft.remove(path, edit.op === "set");
    if (above.length === 1) removeIfEmptied(draft, above);
  }
}

function errorsIn(file: ProjectFile, project: Project): Diagnostic[] {
  const [{ scenarioData }, findings] = [readProjectFile(file), new Findings(file.path)];
  if (scenarioData) readScenario(scenarioData, project, findings);
  return findings.diagnostics.filter(({ severity }) => severity === "error");
}

/** Mending one mistake may uncover others, so only an edit that mends none is held to adding none. */
function refuseMistakes(before: Diagnostic[], after: Diagnostic[]): void {
  const lacking = (errors: Diagnostic[], others: Diagnostic[]): Diagnostic | undefined =>
    errors.find(({ message }) => !others.some((other) => other.message === message));
  if (after.length <= before.length || lacking(before, after)) return;
  const error = lacking(after, before) ?? after.at(-1);
  refuse(`${error?.message}. ${error?.fix ?? ""}`.trim());
}

/**
 * The file's bytes after one edit, with every other byte as it was. An entry that would be an error is refused.
 * Removing an item never is, and neither is adding a nameless one, whose fields are yet to be filled in.
 */
export function editScenario(file: ProjectFile, project: Project, edit: ScenarioEdit): Parsed<Uint8Array> {
  return attempt(() => {
    const draft = openDraft(file);
    change(draft, edit);
    const edited = draft.finish();
    const isUnchecked = edit.op === "remove" || (edit.op === "add" && edit.name === undefined);
    if (!isUnchecked) refuseMistakes(errorsIn(file, project), errorsIn(edited, project));
    return edited.bytes;
  });
}
