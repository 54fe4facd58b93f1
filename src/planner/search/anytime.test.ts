import { expect, test } from "vitest";
import { initialWorld } from "../../world";
import { ground } from "../grounding/grounding";
import { generateLibrary } from "../library.testkit";
import { poseProblem } from "../problem";
import { AnytimeSearch } from "./anytime";
import { BestFirst } from "./best-first";
import { simplify } from "./simplify";

function taskOf(shape) {
  const project = generateLibrary(shape);
  return simplify(ground(poseProblem(project, initialWorld(project, 0), project.goal, "cost")));
}

test("at the memory limit the search stops, and keeps its best plan", () => {
  const search = new AnytimeSearch(taskOf({ skills: 600, layers: 12 }), 100_000);
  expect(search.advance(Number.POSITIVE_INFINITY)).toBe(true);
  expect(search.state).toBe("out-of-memory");
  expect(search.plan.length).toBeGreaterThan(11);
});

test("on deeper libraries, A* costs what a search with no estimate finds", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const task = taskOf({ skills: 36, layers: 4, seed, revokes: true });
    const [informed, blind] = [1, 0].map((weight) => {
      const search = new BestFirst(task, weight);
      let end = search.step();
      while (end === undefined) end = search.step();
      return end.g;
    });
    expect(informed).toBe(blind);
  }
});
