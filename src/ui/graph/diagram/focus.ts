import { type Condition, keysOf, type Lets, type Project, suppliersOf, usageOf } from "../../../model";
import { type Diagram, edgesByNode, nodeId, nodeIdOfKey } from "./diagram";

/** The nodes within `steps` of one node. Passing through a fact to the skill beyond it is one step. */
export function neighbourhood(diagram: Diagram, id: string, steps: number): Set<string> {
  const edges = edgesByNode(diagram);
  const found = new Set([id]);
  const spreadFrom = (ids: readonly string[]): string[] =>
    ids
      .flatMap((from) => edges.get(from) ?? [])
      .flatMap(({ source, target }) => [source, target])
      .filter((end) => !found.has(end) && found.add(end));
  let rim = [id];
  for (let step = 0; step < steps; step++) {
    const reached = spreadFrom(rim);
    rim = [...reached, ...spreadFrom(reached.filter((end) => diagram.nodes.get(end)?.kind === "fact"))];
  }
  return found;
}

/** The goal's facts, the skills that make or sense them, what those need, and so on back. */
export function goalNeeds(project: Project, goal: readonly Condition[]): Set<string> {
  const found = new Set<string>();
  const skills = new Set<string>();
  const wanted: { conditions: readonly Condition[]; lets?: Lets }[] = [{ conditions: goal }];
  for (const { conditions, lets } of wanted) {
    const keys = keysOf(conditions, lets);
    for (const key of keys) found.add(nodeIdOfKey(project, key));
    const sensors = keys.flatMap((key) => usageOf(project).get(key)?.observedBy ?? []);
    for (const name of [...suppliersOf(project, conditions, lets).map((skill) => skill.name), ...sensors]) {
      const skill = project.skills.get(name);
      if (!skill || skills.has(name)) continue;
      skills.add(name);
      found.add(nodeId("skill", name));
      wanted.push({ conditions: skill.preconditions, lets: skill.lets });
    }
  }
  return found;
}
