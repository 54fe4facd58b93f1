import type { App } from "../../../app/app";
import { edit } from "../../../app/project/editing";
import { currentBench } from "../../../app/session/workbench";
import { notify } from "../../../app/shell/notices";
import {
  doneKey,
  groupedKey,
  hasPlaceholder,
  isDoneKey,
  objectFamiliesOf,
  type ProjectEdit,
  type Subject,
  specOf,
  usageOf,
} from "../../../model";
import { spellClause } from "../diagram/clauses";
import { type Clause, type DiagramEdge, nodeId } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { holdingStill, useArrangement } from "../layout/arrangement";
import { centreOf, type Point } from "../layout/geometry";
import { visibleArea } from "../navigation/camera";
import { clausesOfSkill, clausesOnKey, FIELDS, itemOf, type LinkRef, linkBetween, linkOf, type NewLink } from "./links";
import { type Choice, showPopup } from "./popups";

export const addLinkEdits = ({ skill, role, item, parameters }: NewLink): ProjectEdit[] => [
  ...parameters.map(
    ({ name, kind, values }): ProjectEdit => ({ op: "set-parameter", skill, name, of: kind ?? values }),
  ),
  { op: "add-item", kind: "skill", name: skill, field: FIELDS[role], item },
];

/** Opens a link's editor, by default at the middle of its edge. */
export function openLink(app: App, link: LinkRef, at?: Point): void {
  const { board } = useArrangement.of(app).getState();
  const id = nodeId("skill", link.skill);
  const edge = board?.edgesAt
    .get(id)
    ?.find(({ owner }) => owner?.node === id && owner.clause.role === link.role && owner.clause.index === link.index);
  const middle = edge && board?.shapeOf(edge)?.middle;
  showPopup(app, { type: "link", link, at: at ?? middle ?? centreOf(board?.placed.get(id) ?? visibleArea(app)) });
}

export function openEdge(app: App, edge: DiagramEdge, at: Point): void {
  const { board } = useArrangement.of(app).getState();
  const link = board && linkOf(currentBench(app).project, board.diagram, edge);
  if (link) openLink(app, link, at);
  else notify(app, "info", `This ${edge.relation} edge is not a condition or an effect, so it cannot be changed here.`);
}

export async function connect(app: App, source: Subject, target: Subject): Promise<void> {
  const { project } = currentBench(app);
  const link = linkBetween(project, source, target);
  if (!link.ok) return notify(app, "info", link.problem);
  const { skill, role, key, item } = link.value;
  const clauses = clausesOfSkill(project, skill).filter((clause) => clause.role === role);
  // A number may have two bounds, and a family many members. Anything else has one clause, which is opened instead.
  const mayRepeat = hasPlaceholder(key) || (role === "needs" && specOf(project, key).type === "number");
  const existing = clauses.find((clause) => (mayRepeat ? itemOf(clause) === item : clause.key === key));
  if (!existing)
    await holdingStill(app, () => edit(app, `linking ${source.name} to ${target.name}`, addLinkEdits(link.value)));
  // A value or an object was guessed, so it is shown for changing.
  if (existing || item !== key || hasPlaceholder(key))
    openLink(app, { skill, role, index: existing?.index ?? clauses.length });
}

/** Undefined removes the clause. */
export function changeLink(app: App, skill: string, clause: Clause, replacement: string | undefined): Promise<void> {
  if (clause.role === "costs") {
    const removal = { op: "set", kind: "skill", name: skill, field: "cost", value: undefined } as const;
    return holdingStill(app, () => edit(app, `removing the computed cost of ${skill}`, [removal]));
  }
  const place = { kind: "skill", name: skill, field: FIELDS[clause.role], item: itemOf(clause) } as const;
  return holdingStill(app, () =>
    replacement === undefined
      ? edit(app, `removing ${spellClause(clause)} from ${skill}`, [{ op: "remove-item", ...place }])
      : edit(app, `changing ${spellClause(clause)} in ${skill}`, [{ op: "replace-item", ...place, replacement }]),
  );
}

/** The keyboard's way to drag from a node. */
export function askToConnect(app: App, subject: Subject): void {
  const { project } = currentBench(app);
  const isSkill = subject.kind === "skill";
  const skills = [...project.skills.keys()].filter((name) => !isSkill || name !== subject.name);
  const facts =
    isSkill && useGraphView.of(app).getState().showsFacts
      ? [
          ...[...usageOf(project).keys()].filter((key) => !isDoneKey(key) && groupedKey(project, key) === key),
          ...objectFamiliesOf(project).map(({ pattern }) => pattern),
        ]
      : [];
  const both = (other: Subject, onward: string, back: string): Choice[] => [
    { label: `${onward} ${other.name}`, hint: other.kind, run: () => connect(app, subject, other) },
    { label: `${back} ${other.name}`, hint: other.kind, run: () => connect(app, other, subject) },
  ];
  const choices = [
    ...facts.flatMap((name) => both({ kind: "fact", name }, "makes", "needs")),
    ...skills.flatMap((name) =>
      isSkill
        ? both({ kind: "skill", name }, "before", "after")
        : both({ kind: "skill", name }, "needed by", "made by"),
    ),
  ];
  const placeholder = isSkill ? "needs, makes, before or after, then a name" : "needed by or made by, then a skill";
  showPopup(app, { type: "picker", title: `Link ${subject.name}`, placeholder, choices });
}

/** The keyboard's way to click an edge. */
export function askWhichLink(app: App, { kind, name }: Subject): void {
  const { project } = currentBench(app);
  const own = kind === "skill" ? clausesOfSkill(project, name).map((clause) => ({ skill: name, clause })) : [];
  const choices = [...own, ...clausesOnKey(project, kind === "skill" ? doneKey(name) : name)].map(
    ({ skill, clause }): Choice => ({
      label: `${skill} ${clause.role} ${spellClause(clause)}`,
      hint: "link",
      run: () => openLink(app, { skill, role: clause.role, index: clause.index }),
    }),
  );
  if (choices.length === 0) notify(app, "info", `${name} has no links yet.`);
  else showPopup(app, { type: "picker", title: `Links of ${name}`, placeholder: "Choose the link to change", choices });
}
