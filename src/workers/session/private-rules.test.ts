import fc from "fast-check";
import { expect, test } from "vitest";
import { Auditor, whyUnchecked } from "../../analysis";
import { readSharedLog, writeEventLog } from "../../formats";
import { Fold } from "../../session";
import { withSecretsMasked } from "../../world/redaction/masked-log";
import { withoutText } from "../../world/redaction/without-text";
import { called, logOf, projectOfText, SHOP_RULES, said, shopLogs, withSecret } from "../../world/shop.testkit";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const project = projectOfText(SHOP_RULES);

function reread(events) {
  const log = readSharedLog(new TextEncoder().encode(writeEventLog(events)));
  if (!log.ok) throw new Error(log.problem);
  return log.value;
}
const bare = (events) => reread(events.map(withoutText(project)));
const audited = (events, rules = project) => new Fold(rules, new Auditor(rules, false)).read(events).projection;

/** A goal that only the log holds loses its name. The later reports that show a near miss count only with their text. */
function verdictsOf(events) {
  const auditor = audited(events);
  const findings = auditor.findings().map(({ code, severity, skill, rule, seq, chain }) => {
    const cited = chain.map((link) => link.seq).filter((at) => code !== "precondition-unknown" || at <= seq);
    return [code, severity, skill, code === "goal-unmet" ? rule !== undefined : rule, seq, cited];
  });
  return { findings, figures: auditor.figures() };
}

test("findings under rules that read values are the same without text, and with secrets masked", {
  timeout: 60_000,
}, () => {
  expect(project.diagnostics).toEqual([]);
  const codes = new Set();
  const property = fc.property(shopLogs, (marked) => {
    const events = withSecret(marked, TOKEN);
    const verdicts = verdictsOf(events);
    for (const [code] of verdicts.findings) codes.add(code);
    const masked = reread(withSecretsMasked(project, events).events);
    expect(verdictsOf(bare(events))).toEqual(verdicts);
    expect(verdictsOf(bare(bare(events)))).toEqual(verdicts);
    expect(verdictsOf(masked)).toEqual(verdicts);
    expect(verdictsOf(bare(masked))).toEqual(verdicts);
    expect(JSON.stringify(masked)).not.toContain("a1B2");
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
  expect([...codes]).toEqual(
    expect.arrayContaining([
      "precondition-false",
      "precondition-unknown",
      "postcondition-false",
      "repeated",
      "goal-unmet",
    ]),
  );
});

test("an export without text holds no trace of a text or a number that the rules read", () => {
  const property = fc.property(shopLogs, (marked) => {
    const exported = (...secrets) => writeEventLog(withSecret(marked, ...secrets).map(withoutText(project)));
    const log = exported("hunter", 4111111);
    expect(log).not.toMatch(/hunter|4111111|kim|paid only/);
    expect(log).toBe(exported("salmon", 5222222));
  });
  fc.assert(property, { seed: 6, numRuns: 120 });
});

test.each([
  ["an expression", "args.amount <= order.paid", "args.amount < order.paid", "no-text"],
  ["an effect", "to: item.left", "to: item.right", "no-text"],
  ["a lifetime", "valid_for: 20s", "valid_for: 1s", "no-text"],
  ["a skill without a match", "name: returns-guide", "name: guide", "no-text"],
  ["only a saying", "Get a yes first.", "Ask first.", undefined],
])("an export without text knows when %s has changed", (_, from, to, cause) => {
  const rules = projectOfText(SHOP_RULES.replace(from, to));
  const auditor = audited(bare(logOf([said("user", "no"), called("refund", { id: "A", amount: 1 })])), rules);
  expect(whyUnchecked(rules, auditor.coverage)).toBe(cause);
  expect(auditor.findings().length > 0).toBe(cause === undefined);
});

test("an emptied message is not taken for something that was said", () => {
  const auditor = audited(logOf([said("user", "")]));
  expect([whyUnchecked(project, auditor.coverage), auditor.matched.get("hear")]).toEqual(["no-text", 0]);
});

test("a finding is as serious without text as with it", () => {
  const pay = {
    name: "pay",
    match: { tool: "pay" },
    preconditions: ["signed"],
    serious_if: [{ rule: "args.sum > 100" }],
  };
  const rules = projectOfText(JSON.stringify({ version: 2, skills: [pay] }));
  const events = logOf([called("pay", { sum: 500 }), called("pay", { sum: 5 })]);
  const findings = audited(reread(events.map(withoutText(rules))), rules).findings();
  expect(findings.map(({ severity }) => severity)).toEqual(["error", "info"]);
});
