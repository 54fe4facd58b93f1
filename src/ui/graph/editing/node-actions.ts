import type { App } from "../../../app/app";
import { undo } from "../../../app/project/editing";
import { writtenSpecOf } from "../../../app/session/fact-list";
import { setGoal } from "../../../app/session/goal";
import { currentBench } from "../../../app/session/workbench";
import { describeError, notify, reportFailure } from "../../../app/shell/notices";
import { select, useScreen } from "../../../app/shell/screen";
import { showPanel } from "../../../app/shell/workspaces";
import {
  type Condition,
  describeValues,
  doneKey,
  familyOf,
  fillPattern,
  formatCondition,
  hasPlaceholder,
  isBuiltInKey,
  membershipOf,
  objectFamilyOf,
  type ProjectEdit,
  parseKey,
  placeholdersOf,
  type Subject,
} from "../../../model";
import { askForCondition } from "../../widgets/ask-for-condition";
import { ask } from "../../widgets/Question";
import { newNode } from "../diagram/project-diagram";
import { useArrangement } from "../layout/arrangement";
import { BoxIndex } from "../layout/box-index";
import { type Box, boundsOf, type Point } from "../layout/geometry";
import { freeSpot } from "../layout/placement";
import { editAndPlace, editAndRelabel } from "../layout/positions";
import { pickAndReveal } from "../navigation/selection";
import { addLinkEdits } from "./link-actions";
import { type LinkEnd, likelyCondition, linkBetween } from "./links";
import { isTaken, problemWithName } from "./new-names";

const idOf = ({ kind, name }: Subject): string => `${kind}:${kind === "fact" ? familyOf(name) : name}`;
const describe = (subjects: readonly Subject[]): string =>
  subjects.length === 1 ? (subjects[0]?.name ?? "") : `${subjects.length} nodes`;
const occupied = (app: App): BoxIndex<Box> => useArrangement.of(app).getState().board?.boxes ?? new BoxIndex();

/** What the files call a node. A family about objects goes by its declarations, such as `at:{parcel}`, the widest first. */
function asWritten(app: App, subject: Subject): Subject[] {
  const { project } = currentBench(app);
  const family = subject.kind === "fact" && subject.name.includes("*") && objectFamilyOf(project, subject.name);
  if (!family) return [subject];
  const whole = family.templates.length > 0 ? family.templates.map(({ key }) => key) : [subject.name];
  const single = [...project.facts.values()].filter(
    ({ key, member }) => !member && objectFamilyOf(project, key) === family,
  );
  return [...whole, ...single.map(({ key }) => key)].map((name) => ({ ...subject, name }));
}

/** Adds a node with its middle at `at`, or as near as there is room. */
export async function addNode(
  app: App,
  kind: "skill" | "fact",
  name: string,
  at: Point,
  linkedTo?: LinkEnd,
): Promise<void> {
  const subject = { kind, name: name.normalize("NFC") };
  const edits: ProjectEdit[] = [
    { op: "add", ...subject, ...(kind === "fact" && { fields: { type: "boolean", initial: false } }) },
  ];
  if (linkedTo) {
    const [source, target] = linkedTo.isSource ? [linkedTo.subject, subject] : [subject, linkedTo.subject];
    const link = linkBetween(currentBench(app).project, source, target);
    if (!link.ok) throw new Error(link.problem);
    edits.push(...addLinkEdits(link.value));
  }
  const node = newNode(kind, subject.name);
  const spot = freeSpot({ x: at.x - node.width / 2, y: at.y - node.anchorY }, node, occupied(app));
  await editAndPlace(app, `adding ${name}`, edits, new Map([[node.id, spot]]));
  pickAndReveal(app, [node.id]);
}

const joins = (app: App, subject: Subject, name: string): boolean =>
  subject.kind === "fact" && isTaken(app, { ...subject, name });

/** Each `*` is filled by something, so the new name needs as many. */
function problemWithFamilyName(app: App, from: string, name: string): string | undefined {
  const stars = from.split("*").length - 1;
  const key = parseKey(name);
  if (!key.ok) return `A family's name is one word, such as order:*: ${key.problem}.`;
  if (name.split("*").length - 1 !== stars)
    return `The new name needs ${stars === 1 ? "one" : stars} *, as ${from} has.`;
  if (isBuiltInKey(name)) return "Names that start with done:, running: or failures: belong to skills.";
  return isTaken(app, { kind: "fact", name }) ? `There is already a family called ${name}.` : undefined;
}

function problemWithRename(app: App, subject: Subject, name: string): string | undefined {
  if (name === subject.name) return undefined;
  if (
    subject.kind === "fact" &&
    (hasPlaceholder(subject.name) || hasPlaceholder(name)) &&
    placeholdersOf(subject.name).join() !== placeholdersOf(name).join()
  )
    return "The new name needs the same kinds in braces as the old one, in the same order.";
  if (subject.kind === "fact" && hasPlaceholder(subject.name)) return problemWithName(app, { ...subject, name });
  if (subject.kind === "fact" && subject.name.includes("*")) return problemWithFamilyName(app, subject.name, name);
  if (subject.kind === "fact" && name.includes("*"))
    return "A name with * stands for a family of facts, which is declared in world.yaml.";
  if (!joins(app, subject, name) || isBuiltInKey(name)) return problemWithName(app, { ...subject, name });
  const { facts } = currentBench(app).project;
  return facts.has(name) && facts.has(subject.name)
    ? `${subject.name} and ${name} are both declared. To join them, take one declaration out of the world file first.`
    : undefined;
}

/** `refused` is the last try, which stays in the dialog with its reason. */
export async function askToRename(app: App, given: Subject, refused?: { to: string; problem: string }): Promise<void> {
  const [subject = given, ...others] = asWritten(app, given);
  const check = (typed: string): string | undefined =>
    typed === refused?.to ? refused.problem : problemWithRename(app, subject, typed.normalize("NFC"));
  const answer = await ask(app, {
    title: `Rename ${subject.name}`,
    description: "It changes in every file that uses it. Recorded sessions keep working.",
    verb: "Rename",
    field: { label: "New name", initial: refused?.to ?? subject.name, check },
  });
  const to = answer?.normalize("NFC");
  if (to === undefined || to === subject.name) return;
  const isJoin = joins(app, subject, to);
  if (isJoin) {
    const description = `There is already a fact called ${to}. Whatever uses ${subject.name} will use that one.`;
    if ((await ask(app, { title: `Join ${subject.name} with ${to}?`, description, verb: "Join" })) === undefined)
      return;
  }
  const successors = new Map([[idOf(subject), isJoin ? undefined : idOf({ ...subject, name: to })]]);
  // A declaration with a kind takes the others along by itself.
  const following = (hasPlaceholder(subject.name) ? [] : others).map((other): ProjectEdit => {
    const parts = membershipOf(currentBench(app).project, other.name)?.parts ?? [];
    return { op: "rename", ...other, to: fillPattern(familyOf(to), parts) };
  });
  try {
    await editAndRelabel(app, `renaming ${subject.name}`, [{ op: "rename", ...subject, to }, ...following], successors);
  } catch (error) {
    await askToRename(app, given, { to, problem: describeError(error) });
  }
}

/** The copies go beside the originals, in the same arrangement. */
export async function duplicateNodes(app: App, subjects: Subject[]): Promise<void> {
  const copies = new Set<string>();
  const edits = subjects
    .flatMap((subject) => asWritten(app, subject))
    .map((subject) => {
      const isFree = (name: string): boolean =>
        !isTaken(app, { ...subject, name }) && !copies.has(idOf({ ...subject, name }));
      // What follows an object in a key would be taken for a part of its name.
      const marked = (mark: string): string =>
        subject.name.replace(subject.kind === "fact" ? /[:./]?\{|$/ : /$/, `${mark}$&`);
      let as = marked("-copy");
      for (let number = 2; !isFree(as); number++) as = marked(`-copy-${number}`);
      copies.add(idOf({ ...subject, name: as }));
      return { op: "duplicate" as const, ...subject, as };
    });
  const originals = edits.flatMap((change) => {
    const box = useArrangement.of(app).getState().board?.placed.get(idOf(change));
    return box ? { ...box, copy: idOf({ ...change, name: change.as }) } : [];
  });
  const group = boundsOf(originals);
  const spot = freeSpot(group, group, occupied(app));
  const positions = new Map(
    originals.map(({ copy, x, y }) => [copy, { x: x + spot.x - group.x, y: y + spot.y - group.y }]),
  );
  await editAndPlace(app, `duplicating ${describe(subjects)}`, edits, positions);
  if (positions.size > 0) pickAndReveal(app, positions.keys());
}

export async function removeNodes(app: App, subjects: Subject[]): Promise<void> {
  const edits = subjects
    .flatMap((subject) => asWritten(app, subject))
    .map((subject): ProjectEdit => ({ op: "remove", ...subject }));
  await editAndRelabel(
    app,
    `deleting ${describe(subjects)}`,
    edits,
    new Map(subjects.map((subject) => [idOf(subject), undefined])),
  );
  const { selection } = useScreen.of(app).getState();
  if (subjects.some(({ kind, name }) => selection?.kind === kind && selection.id === name)) select(app, undefined);
  const { revision } = currentBench(app);
  notify(app, "info", `Deleted ${describe(subjects)}.`, {
    label: "Bring back",
    run: () =>
      currentBench(app).revision === revision
        ? reportFailure(app, undo(app))
        : notify(app, "info", "The project has changed since then. Use Undo to go back step by step."),
  });
}

async function goalFor(app: App, { kind, name }: Subject): Promise<Condition | undefined> {
  const { project } = currentBench(app);
  if (kind === "skill") return { key: doneKey(name), op: "is" };
  const key = name.includes("*") ? (objectFamilyOf(project, name)?.label ?? name) : name;
  if (key.includes("*")) {
    notify(app, "info", `${name} is a family. Select one of its members to make that the goal.`);
    return undefined;
  }
  const likely = likelyCondition(project, key);
  if (likely.op === "is") return likely;
  const field = { label: "Condition to reach", initial: formatCondition(likely) };
  const description = `It takes ${describeValues(writtenSpecOf(project, key))}.`;
  return askForCondition(app, { title: `Plan to ${key}`, description, verb: "Plan" }, field);
}

/** Makes a node the goal, and shows the plan. */
export async function planTo(app: App, subject: Subject): Promise<void> {
  const goal = await goalFor(app, subject);
  if (!goal) return;
  await setGoal(app, [goal]);
  showPanel(app, "navigator");
}
