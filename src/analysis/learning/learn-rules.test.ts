import { describe, expect, test } from "vitest";
import { CallCounter, LEARNING_LIMITS } from "./call-counter";
import { logTail } from "./chance";
import { learnRules } from "./learn-rules";
import { type Call, eventsOf, learnFrom, nameOf, plantRules, times } from "./learning.testkit";
import { describeNoRules, describeOmissions } from "./wording";

const call = (tool: string, id?: unknown, more: Partial<Call> = {}): Call => ({
  tool,
  args: id === undefined ? {} : { id },
  ...more,
});
const kept = (count: number) => times(count, (id) => [call("get", id), call("cancel", id)]);
const namesIn = (episodes: Call[][]) => learnFrom(episodes).rules.map(nameOf).sort();
const whyNot = (episodes: Call[][], name: string) =>
  learnFrom(episodes).leftOut.find((each) => nameOf(each) === name)?.why;

// The thresholds were chosen on seeds 1 to 30.
test.each([100, 250])("planted rules come back from %i noisy episodes", (episodeCount) => {
  let [right, found, planted] = [0, 0, 0];
  for (let seed = 1001; seed <= 1012; seed++) {
    const domain = plantRules(seed, episodeCount);
    const [wanted, names] = [domain.planted.map(nameOf), namesIn(domain.episodes)];
    right += names.filter((name) => wanted.includes(name)).length;
    found += names.length;
    planted += wanted.length;
  }
  expect(planted).toBeGreaterThan(100);
  expect(right / found, "precision").toBeGreaterThanOrEqual(0.9);
  expect(right / planted, "recall").toBeGreaterThanOrEqual(0.9);
});

describe("counting", () => {
  test("each exception is placed, and says what had become of the earlier call", () => {
    const [rule] = learnFrom([
      [call("cancel", "a")],
      ...kept(30),
      [call("get", "b"), call("cancel", "c")],
      [call("get", "d", { outcome: "failed" }), call("cancel", "d")],
      [call("get", "e", { outcome: "refused" }), call("cancel", "e")],
      [call("get", "f", { isParallel: true }), call("cancel", "f")],
      [call("get", "g"), call("cancel")],
    ]).rules;
    expect(rule).toMatchObject({
      before: "get",
      after: "cancel",
      argument: "id",
      held: 30,
      broken: 6,
      withoutArgument: 1,
    });
    expect(rule?.exceptions.map(({ episode, seq, cause }) => [episode, seq, cause])).toEqual([
      [0, 1, "not-called"],
      [31, 3, "other-value"],
      [32, 3, "failed"],
      [33, 3, "failed"],
      [34, 2, "unanswered"],
      [35, 3, "no-argument"],
    ]);
  });

  test('42 and "42" are one id, and a result that says nothing is a success', () => {
    const episodes = times(6, (id) => [call("get", id, { outcome: "unknown" }), call("cancel", String(id))]);
    expect(learnFrom(episodes).rules).toMatchObject([{ argument: "id", held: 6, broken: 0 }]);
  });

  test("a call in an earlier episode does not count", () => {
    expect(learnFrom([...kept(12), [call("cancel", 11)]]).rules).toMatchObject([{ held: 12, broken: 1 }]);
  });

  test("what is kept does not grow with the number of episodes", () => {
    const counter = new CallCounter<number>();
    const sizeAfter = (from: number, count: number) => {
      for (let id = from; id < from + count; id++) {
        counter.read(0, eventsOf([call("get", id), call("cancel", id % 10 === 0 ? -id : id)]));
        counter.endEpisode();
      }
      return JSON.stringify(counter.counts, (_, value) => (value instanceof Map ? [...value] : value)).length;
    };
    expect(sizeAfter(1, 2000) / sizeAfter(2001, 8000)).toBeGreaterThan(0.99);
    expect(learnRules(counter.counts).rules).toMatchObject([{ held: 9000, broken: 1000, exceptions: { length: 100 } }]);
  });

  test("calls past the limit of tools are reported", () => {
    const learned = learnFrom([times(LEARNING_LIMITS.tools + 2, (index) => call(`tool${index}`))]);
    expect(describeOmissions(learned)).toEqual(["Not counted: 2 calls of tools after the first 300."]);
  });
});

describe("what is proposed", () => {
  test("one long session is enough for a rule about many things", () => {
    const session = times(8, (file) => [
      call("read", file),
      call("bash"),
      call("edit", file),
      call("edit", file),
    ]).flat();
    expect(namesIn([session])).toEqual(["read > edit (id)"]);
  });

  test("polling and looking again afterwards do not hide a rule", () => {
    const polled = times(15, (id) => [call("poll", id), call("poll", id), call("poll", id), call("fetch", id)]);
    expect(namesIn(polled)).toEqual(["poll > fetch (id)"]);
    expect(namesIn(times(10, (id) => [call("get", id), call("set", id), call("get", id)]))).toEqual(["get > set (id)"]);
  });

  test("a rule with an argument ranks above one without, and an id is preferred to other arguments", () => {
    const args = (index: number) => ({ amount: 10 * index, orderId: `o${index}` });
    const episodes = [
      ...times(40, () => [call("test"), call("deploy")]),
      ...times(8, (index) => [
        { tool: "quote", args: args(index) },
        { tool: "pay", args: args(index) },
      ]),
    ];
    expect(learnFrom(episodes).rules.map(nameOf)).toEqual(["quote > pay (orderId)", "test > deploy ()"]);
  });
});

describe("what is left out", () => {
  test("the form without the argument", () => {
    expect(namesIn(kept(20))).toEqual(["get > cancel (id)"]);
    expect(whyNot(kept(20), "get > cancel ()")).toEqual({ kind: "argument", argument: "id" });
  });

  test("the short cut of a chain", () => {
    const episodes = times(20, (id) => [call("draft", id), call("approve", id), call("send", id)]);
    expect(namesIn(episodes)).toEqual(["approve > send (id)", "draft > approve (id)"]);
    expect(whyNot(episodes, "draft > send (id)")).toEqual({ kind: "chain", through: "approve" });
  });

  test("a tool that comes first anyway", () => {
    const episodes = kept(40).map((calls) => [call("greet"), ...calls]);
    expect(namesIn(episodes)).toEqual(["get > cancel (id)"]);
    expect(whyNot(episodes, "greet > cancel ()")).toEqual({ kind: "comes-first" });
  });

  test("each agent's opening call, when the episodes of two are mixed", () => {
    const other = plantRules(4, 70).episodes.map((calls) =>
      calls.map((each) => ({ ...each, tool: `other_${each.tool}` })),
    );
    const names = namesIn([...plantRules(3, 70).episodes, ...other]);
    expect(names.length).toBeGreaterThan(15);
    expect(names.filter((name) => name.includes("greet"))).toEqual([]);
  });

  test("an argument that always has one value, or is a setting", () => {
    const episodes = times(20, (index) =>
      ["build", "ship"].map((tool) => ({ tool, args: { region: "eu", timeout: index } })),
    );
    expect(namesIn(episodes)).toEqual(["build > ship ()"]);
  });

  test("everything, once each episode's calls are shuffled", () => {
    const found = times(6, (seed) => {
      let state = seed + 1;
      const draw = () => {
        state = (state * 48271) % 2147483647;
        return state;
      };
      const shuffled = plantRules(seed, 100).episodes.map((calls) =>
        calls
          .map((each) => [draw(), each] as const)
          .sort(([a], [b]) => a - b)
          .map(([, each]) => each),
      );
      return namesIn(shuffled);
    });
    expect(found.flat()).toEqual([]);
  });

  test("a rule with too little evidence, which is said", () => {
    expect(describeNoRules(learnFrom(kept(3)))).toMatch(/^Too little evidence/);
    expect(namesIn(kept(3))).toEqual([]);
    expect(namesIn(kept(4))).toEqual(["get > cancel (id)"]);
    expect(describeNoRules(learnFrom([[]]))).toBe("There are no tool calls to learn from.");
  });
});

test("the tail of the binomial distribution", () => {
  expect(Math.exp(logTail(10, 10, 0.5))).toBeCloseTo(1 / 1024, 10);
  expect(Math.exp(logTail(8, 10, 0.5))).toBeCloseTo(56 / 1024, 10);
  expect(logTail(90_000, 100_000, 0.5)).toBeLessThan(-30_000);
});
