// Gives a skill parameters, and takes them away.
import {
  actionOfKey,
  argumentAt,
  asPattern,
  type Expression,
  escapeForKey,
  fillPlaceholders,
  formatLiteral,
  isBuiltInKey,
  keysFor,
  type ObjectEdit,
  objectFor,
  type Parameter,
  placeholdersOf,
  type Skill,
  type Value,
} from "../../../model";
import { RESERVED_PARAMETERS } from "../../project/object-fields";
import type { Node } from "../../syntax/tree";
import { fieldPath, removeIfEmptied } from "../fields/slot";
import type { Respelling } from "../references/rekey-node";
import { refuse } from "../refused-edit";
import { homesOf, keyedAs, refuseMissing } from "../subjects/homes";
import { entriesOf, mapNode, toNode } from "../text/patch";
import type { Workspace } from "../workspace";
import { addObjects, placeholderName, refuseUnknown } from "./kinds";
import { argumentPaths, asObject, changeParameters, eventPathsOf, quoted, respellSkill, withLiteral } from "./respell";

type EditOf<Op extends ObjectEdit["op"]> = Extract<ObjectEdit, { op: Op }>;

const skillNamed = (workspace: Workspace, name: string): Skill =>
  workspace.project.skills.get(name) ?? refuseMissing(workspace, { kind: "skill", name });

const parameterOf = ({ parameters }: Skill, name: string): Parameter =>
  parameters.find((each) => each.name === name) ??
  refuseUnknown(
    "parameter",
    name,
    parameters.map((each) => each.name),
  );

function freeName({ parameters, lets }: Skill, typed: string): string {
  const name = placeholderName(typed);
  if (RESERVED_PARAMETERS.includes(name)) refuse(`${name} is a part of a call, so it cannot name a parameter`);
  return lets?.has(name) || parameters.some((each) => each.name === name) ? refuse(`the name ${name} is taken`) : name;
}

function change(workspace: Workspace, { name }: Skill, how: (entries: [string, Node][]) => [string, Node][]): void {
  for (const home of homesOf(workspace, { kind: "skill", name })) changeParameters(home, how);
}

const argumentSource = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? `args.${name}` : `args["${name}"]`);
const isPathOf = (path: string, name: string): boolean => path === name || path === `args.${name}`;

/** An expression's source with each use of one argument replaced. */
function withArgument({ source, names }: Expression, name: string, replacement: string): string {
  const uses = names.filter((used) => used.name === "args" && argumentAt(source, used.end) === name);
  return uses
    .sort((a, b) => b.start - a.start)
    .reduce((text, { start, end }) => {
      const picked = /^\s*(?:\.\??\s*\w+|\[.*?["']\s*\])/.exec(text.slice(end))?.[0] ?? "";
      return text.slice(0, start) + replacement + text.slice(end + picked.length);
    }, source);
}

/** An action's key has a place for each parameter, so a scenario that singles one out cannot follow by itself. */
function refuseIfSingledOut({ project }: Workspace, skill: Skill): void {
  const scenario = project.scenarios.find(({ skills }) =>
    [...skills.keys()].some((key) => key !== skill.name && actionOfKey(project, key)?.skill === skill),
  );
  if (scenario) refuse(`${scenario.place.file} names one of its actions under skills. Change that first`);
}

/** Adds a parameter, or gives one that is there another kind. */
export function setParameter(workspace: Workspace, edit: EditOf<"set-parameter">): void {
  const skill = skillNamed(workspace, edit.skill);
  const { of } = edit;
  if (typeof of === "string" && keyedAs(workspace.world(), "objects", of).length === 0)
    refuseUnknown("kind", of, workspace.project.objects.keys());
  const node = toNode(typeof of === "string" ? of : of.map(asObject));
  if (skill.parameters.some(({ name }) => name === edit.name)) {
    change(workspace, skill, (entries) => entries.map(([name, old]) => [name, name === edit.name ? node : old]));
    return;
  }
  const name = freeName(skill, edit.name);
  refuseIfSingledOut(workspace, skill);
  change(workspace, skill, (entries) => [...entries, [name, node]]);
  if (!skill.idempotent && !skill.statesIdempotent)
    workspace.remarks.add(
      `With a parameter, ${skill.name} may run again. Set idempotent to false to run each action once.`,
    );
}

export function renameParameter(workspace: Workspace, edit: EditOf<"rename-parameter">): void {
  const skill = skillNamed(workspace, edit.skill);
  const from = parameterOf(skill, edit.name).name;
  if (edit.to.trim() === from) return;
  const to = freeName(skill, edit.to);
  if (skill.match) workspace.remarks.add(`${skill.name} now reads the argument ${to} of the calls that it matches.`);
  const text = (old: string): string =>
    fillPlaceholders(old, (path) => (isPathOf(path, from) ? `{${path.slice(0, -from.length)}${to}}` : undefined));
  respellSkill(workspace, skill.name, {
    key: text,
    say: text,
    operand: (_key, old) => (/^["']/.test(old) ? old : text(old)),
    source: (expression) => withArgument(expression, from, argumentSource(to)),
  });
  change(workspace, skill, (entries) => entries.map(([name, node]) => [name === from ? to : name, node]));
  for (const draft of (["scenario", "lesson"] as const).flatMap((role) => workspace.filesNaming(role, skill.name))) {
    for (const { path } of argumentPaths(draft).filter((each) => each.skill === skill.name))
      if (draft.get([...path, from])) draft.rename([...path, from], to);
  }
}

/** One that is in use needs an `object` to take its place, since dropping its conditions would open the gate. */
export function removeParameter(workspace: Workspace, edit: EditOf<"remove-parameter">): void {
  const skill = skillNamed(workspace, edit.skill);
  const parameter = parameterOf(skill, edit.name);
  const { name } = parameter;
  const object = edit.object === undefined ? undefined : objectFor(parameter, asObject(edit.object));
  if (edit.object !== undefined && object === undefined) refuse(`${name} cannot be ${edit.object}`);
  refuseIfSingledOut(workspace, skill);
  const fixed = object ?? "_";
  const text = (old: string, spelt: string): string =>
    fillPlaceholders(old, (path) => (isPathOf(path, name) ? spelt : undefined));
  const wasUsed = respellSkill(workspace, skill.name, {
    key: (key) => text(key, escapeForKey(String(fixed))),
    say: (say) => text(say, String(fixed)),
    operand: (_key, old) => (old.startsWith("{") ? text(old, formatLiteral(fixed)) : old),
    source: (expression) => withArgument(expression, name, quoted(fixed)),
  });
  if (wasUsed && object === undefined) refuse(`${skill.name} still uses it. Choose an object to take its place`);
  change(workspace, skill, (entries) => entries.filter(([each]) => each !== name));
  for (const draft of workspace.filesNaming("scenario", skill.name)) {
    for (const { path } of argumentPaths(draft).filter((each) => each.skill === skill.name)) {
      if (entriesOf(draft.get(path)).every(({ key }) => key === name)) draft.remove(path);
      else if (draft.get([...path, name])) draft.remove([...path, name]);
      removeIfEmptied(draft, path);
    }
  }
}

/** The facts of the other objects would be flags, which are false and never stale, so they get the same declaration. */
function declareForKind(workspace: Workspace, key: string, template: string): void {
  const { project } = workspace;
  const world = workspace.world();
  const [home] = keyedAs(world, "facts", key);
  const spec = project.facts.get(key);
  if (!home || !spec || keyedAs(world, "facts", template).length > 0) return;
  const members = keysFor(project.objects, template);
  if (members.length > 1 && members.every((member) => project.facts.has(member.key))) return;
  // One object's start says nothing of the others', unless it is false, as they have been until now.
  const isShared = spec.initial === undefined || spec.initial === false;
  if (isShared) world.rename(home.path, template);
  else {
    const fields = entriesOf(world.get(home.path)).filter((entry) => entry.key.toLowerCase() !== "initial");
    world.set([...fieldPath(world, [], "facts"), template], mapNode(fields.map((entry) => [entry.key, entry.node])));
  }
  workspace.remarks.add(`${template} is now declared as ${key} was${isShared ? "" : ", without its initial value"}.`);
}

/** Puts a new parameter wherever a skill names an object: as a word of a key, as a value, or in an expression. */
export function generalise(workspace: Workspace, edit: EditOf<"generalise">): void {
  const skill = skillNamed(workspace, edit.skill);
  const [name, object, kind] = [freeName(skill, edit.name), asObject(edit.object), placeholderName(edit.of)];
  const others = [...workspace.project.objects.values()].flat().map(String);
  // A longer object is passed over whole, so that `living` is not found within `living-room`.
  const words = [String(object), ...others.filter((other) => other.includes(String(object)))].map(escapeForKey);
  const anyWord = words
    .sort((a, b) => b.length - a.length)
    .map(asPattern)
    .join("|");
  const word = new RegExp(`\\{[^}]*\\}|(?<![\\p{L}\\p{N}])(?:${anyWord})(?![\\p{L}\\p{N}])`, "gu");
  const replaced = (key: string, mark: string): string =>
    isBuiltInKey(key) ? key : key.replace(word, (found) => (found === escapeForKey(String(object)) ? mark : found));
  const keys = new Set<string>();
  const inExpression = (expression: Expression): string =>
    expression.facts
      .toSorted((a, b) => b.start - a.start)
      .reduce((source, { key, start, end }) => {
        const marked = replaced(key, "{_}");
        if (marked === key) return source;
        if (marked.slice(0, marked.lastIndexOf("{")).includes("*"))
          refuse(`fact("${key}") must be changed by hand first`);
        keys.add(key);
        const added = placeholdersOf(marked).map(() => `, ${argumentSource(name)}`);
        return (
          source.slice(0, start) +
          quoted(marked.replaceAll("{_}", "*"), source[start]) +
          added.join("") +
          source.slice(end)
        );
      }, expression.source);
  const steps: Respelling[] = [
    { key: (key) => key, source: (expression) => withLiteral(expression, String(object), () => argumentSource(name)) },
    { key: (key) => key, source: inExpression },
    {
      key(key) {
        if (replaced(key, "") !== key) keys.add(key);
        return replaced(key, `{${name}}`);
      },
      operand: (_key, old) => (asObject(old) === object ? `{${name}}` : old),
    },
  ];
  const changed = steps.filter((respelling) => respellSkill(workspace, skill.name, respelling));
  if (changed.length === 0) refuse(`${skill.name} does not name ${object}`);
  addObjects(workspace, kind, [object]);
  setParameter(workspace, { op: "set-parameter", skill: skill.name, name, of: kind });
  for (const key of keys) declareForKind(workspace, key, replaced(key, `{${kind}}`));
  for (const draft of workspace.filesNaming("scenario", skill.name)) {
    for (const path of eventPathsOf(draft, skill.name)) draft.set([...path, "args", name], toNode(object as Value));
  }
}
