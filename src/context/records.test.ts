import { expect, test } from "vitest";
import { observe, projectOf, stateAfter } from "../world/world.testkit";
import { loadTokenizer, PlannedWorld, renderPrompt, renderView } from ".";

const countTokens = await loadTokenizer();
const project = projectOf({
  goal: ["refunded"],
  facts: { "order:*": { type: "record" }, current: { type: "text" }, wind: { type: "number" } },
  skills: {
    refund: {
      pre: [JSON.stringify({ rule: "order.total < 100" })],
      let: { order: 'fact("order:*", fact("current"))' },
      post: ["refunded"],
    },
  },
});
const plannedAfter = (...events) =>
  new PlannedWorld(
    project,
    stateAfter(project, [observe(0, "current", "7"), observe(0, "wind", 3), ...events], 12_000).world,
  );
const render = (plannedWorld, fields) =>
  renderView(plannedWorld, { name: "v", keys: [], layers: [], relevantToGoal: false, ...fields }, countTokens);
const large = (length) => ({
  items: Array.from({ length }, (_, index) => ({ sku: `sku-${index}`, price: index })),
  total: 40,
  status: "paid",
});

test("a record is one line of compact JSON, with its confidence and age", () => {
  const plannedWorld = plannedAfter(observe(0, "order:7", { total: 40, note: "a\nb\u2028c" }));
  expect(render(plannedWorld, { keys: ["order:*"] }).text).toBe(
    'order:7 = {"total":40,"note":"a\\nb\\u2028c"} (100%, 12s ago)\n',
  );
});

test.each([120, 400, 3000])(
  "within %i tokens, a large record is cut down and says so, and no fact is dropped",
  (budgetTokens) => {
    const { text, tokens, dropped } = render(plannedAfter(observe(0, "order:7", large(5000))), { budgetTokens });
    expect([tokens <= budgetTokens, dropped]).toEqual([true, 0]);
    const [, json] = /^order:7 = (.*) \(100%, 12s ago, cut down from [\d,]+ characters\)$/m.exec(text);
    const shown = JSON.parse(json);
    expect(shown).toMatchObject({ total: 40, status: "paid" });
    expect(shown.items.at(-1)).toBe(`…${5001 - shown.items.length} more`);
  },
);

test("R_State holds a small record whole beside a large one that is cut down", () => {
  const plannedWorld = plannedAfter(observe(0, "order:7", large(3)), observe(0, "order:8", large(9000)));
  const { text, tokens, budget } = renderPrompt(plannedWorld, "", countTokens).registers.find(
    ({ name }) => name === "R_State",
  );
  expect(text).toContain(`order:7 = ${JSON.stringify(large(3))} (100%, 12s ago)`);
  expect(text).toMatch(/order:8 = .*cut down/);
  expect(tokens).toBeLessThanOrEqual(budget);
});

test.each([40, 400])(
  "relevant_to: goal follows the facts and families that rules read, with a total of %i",
  (total) => {
    const { text } = render(plannedAfter(observe(0, "order:7", { total })), { relevantToGoal: true });
    expect([...text.matchAll(/^(\S+) = /gm)].map(([, key]) => key)).toEqual(["current", "order:7", "refunded"]);
  },
);
