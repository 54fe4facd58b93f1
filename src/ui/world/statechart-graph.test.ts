import Elk from "elkjs/lib/elk.bundled.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { statechartGraph, stateId } from "./statechart-graph";

const PATHS = ["a", "b", "b.c", "b.d", "b.d.e", "b.d.f", "g", "g.h"];
const CAUSES = [{ kind: "always" }, { kind: "signal", name: "bell" }, { kind: "after", delayMs: 5000 }];

function statesUnder(parent, moves) {
  return PATHS.filter((path) => path.slice(0, -2) === parent).map((path) => {
    const states = statesUnder(path, moves);
    const transitions = moves.filter(({ from }) => from === path).map((move) => ({ ...move, when: [] }));
    return { name: path.at(-1), path, initial: states[0]?.name, states, transitions };
  });
}

const everyNode = (node) => [node, ...(node.children ?? []).flatMap(everyNode)];
const touches = ({ x, y, width, height }, point) =>
  point.x >= x - 1 && point.x <= x + width + 1 && point.y >= y - 1 && point.y <= y + height + 1;

test("every transition is drawn from its state to its target: loops, and moves across levels too", async () => {
  const path = fc.constantFrom(...PATHS);
  const move = fc.record({ from: path, target: path, cause: fc.constantFrom(...CAUSES) });
  const elk = new Elk();
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 3, maxLength: 10 }), async (moves) => {
      const layout = await elk.layout(statechartGraph({ initial: "a", states: statesUnder("", moves) }));
      const nodes = new Map(everyNode(layout).map((node) => [node.id, node]));
      expect(PATHS.filter((path) => !nodes.has(stateId(path)))).toEqual([]);
      expect(layout.edges.filter(({ labels }) => labels?.length)).toHaveLength(moves.length);
      for (const { sources, targets, sections } of layout.edges) {
        expect(touches(nodes.get(sources[0]), sections[0].startPoint)).toBe(true);
        expect(touches(nodes.get(targets[0]), sections.at(-1).endPoint)).toBe(true);
      }
    }),
    { seed: 5, numRuns: 25 },
  );
}, 60_000);
