import {
  actionOfKey,
  addTo,
  admitValue,
  byCodePoint,
  doneKey,
  formatCondition,
  isBuiltInKey,
  type Project,
  type RestoreEvent,
  type StatedEdge,
  specOf,
} from "../model";
import { recordResult, resetSkills } from "./actions/settle";
import { readRecord } from "./belief/belief";
import { forget, writeCertain } from "./belief/write";
import { loggedCondition } from "./logged-text";
import { note, type Reduction } from "./reduction";
import { goalOf, type World } from "./world";

const IMPORT_SOURCE = "world-state";

/** The booleans that are known to be true, without the built-in ones, sorted. */
export function activeStates(world: World): string[] {
  const active: string[] = [];
  for (const [key, record] of world.facts) {
    const { status, value } = readRecord(record, world.clock);
    if (status === "known" && value === true && !isBuiltInKey(key)) active.push(key);
  }
  return active.sort(byCodePoint);
}

/** The facts that hold something that a list of true flags cannot say: another kind of value, or doubt. */
export function factsBeyondWorldState(project: Project, world: World): string[] {
  const lost = [...world.facts].filter(([key, record]) => {
    const { status, value } = readRecord(record, world.clock);
    if (isBuiltInKey(key) || value === undefined) return false;
    return status !== "known" || (value !== true && (value !== false || specOf(project, key).kind !== "flag"));
  });
  return lost.map(([key]) => key).sort(byCodePoint);
}

/** The COMPLETED and BLOCKED_BY edges that running skills has added. */
export function runtimeEdges(world: World): StatedEdge[] {
  const completed = [...world.completed].flatMap(([source, { keys }]) =>
    keys.map((target) => ({ source, target, relation: "COMPLETED" })),
  );
  const blocked = [...world.blocked.values()].map(({ skill: target, holdsUp }) => ({
    source: holdsUp ?? doneKey(target),
    target,
    relation: "BLOCKED_BY",
  }));
  return [...completed, ...blocked];
}

/** Takes over a CtxFST world state: afterwards, exactly its `active_states` are true. */
export function restoreWorld(reduction: Reduction, event: RestoreEvent): void {
  const { project, world } = reduction;
  const active = new Set(event.active_states);
  resetSkills(reduction);
  for (const key of activeStates(world).filter((key) => !active.has(key))) {
    if (specOf(project, key).kind === "flag") forget(reduction, key);
    else writeCertain(reduction, key, false, IMPORT_SOURCE);
  }
  for (const key of active) {
    const spec = specOf(project, key);
    if (spec.kind !== "machine" && admitValue(spec, true) === true) writeCertain(reduction, key, true, IMPORT_SOURCE);
    else note(reduction, { kind: "rejected", effect: key, reason: "bad-value", problem: "not-boolean", key });
  }
  if (event.goal?.length) world.goals = [{ conditions: event.goal.map(loggedCondition), trigger: undefined }];
  for (const record of event.records) {
    const skill = actionOfKey(project, record.skill)?.skill.name ?? record.skill;
    if (skill !== record.skill && record.result !== "failed") world.completedActions.add(record.skill);
    recordResult(reduction, { ...record, skill }, record.skill, []);
  }
  const { nodes = [], edges = [] } = event.subgraph ?? {};
  world.imported = { sessionId: event.session_id, createdAt: event.created_at, nodes, edges };
}

/** The world as a CtxFST world state holds it: the inverse of `restoreWorld`. */
export function captureWorld(project: Project, world: World, sessionId: string): RestoreEvent {
  const identity = ({ source, relation, target }: StatedEdge): string => JSON.stringify([source, relation, target]);
  const stated = new Set(world.imported.edges.map(identity));
  const added = runtimeEdges(world).filter((edge) => !stated.has(identity(edge)));
  const nodes = new Set([...world.imported.nodes, ...added.flatMap(({ source, target }) => [source, target])]);
  // A world state has no arguments, so an action that is spent or blocked goes by its key.
  const spent = new Map<string | undefined, string[]>();
  for (const key of world.completedActions) addTo(spent, actionOfKey(project, key)?.skill.name, key);
  const records = [
    ...[...world.completed].flatMap(([name, record]) =>
      (spent.get(name) ?? [name]).map((skill) => ({ ...record, skill })),
    ),
    ...[...world.blocked].map(([skill, record]) => ({ ...record, skill })),
  ];
  return {
    type: "restore",
    at: world.clock,
    active_states: activeStates(world),
    records: records.map(({ skill, at, result, summary }) => ({ skill, at, result, summary })),
    goal: goalOf(project, world).map(formatCondition),
    subgraph: { nodes: [...nodes], edges: [...world.imported.edges, ...added] },
    session_id: world.imported.sessionId ?? sessionId,
    created_at: world.imported.createdAt ?? world.startedAt,
  };
}
