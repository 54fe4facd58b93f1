import fc from "fast-check";
import { expect, it } from "vitest";
import { parseExpression } from "./expression";

const search = (source, text) => parseExpression(source).value.search(text);

const { pattern } = fc.letrec((tie) => ({
  pattern: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("a", "b", " ", ".", "[^a]", "\\w", "\\s", "é", "^", "$", "\\b", "\\B", ""),
    fc.array(tie("pattern"), { minLength: 2, maxLength: 3 }).map((parts) => parts.join("")),
    fc.tuple(tie("pattern"), tie("pattern")).map(([a, b]) => `(${a}|${b})`),
    fc.tuple(tie("pattern"), fc.constantFrom("*", "+", "?", "*?", "{2}", "{1,2}")).map(([a, n]) => `(?:${a})${n}`),
    fc.tuple(tie("pattern"), fc.constantFrom("?=", "?!", "?<=", "?<!")).map(([a, kind]) => `(${kind}${a})`),
  ),
}));

it("agrees with JavaScript's own engine, lookarounds included", () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "b", " ", "é"), maxLength: 6 }), { minLength: 5 });
  const property = fc.property(pattern, lines, (source, lines) => {
    const expression = parseExpression(source).value;
    for (const line of lines) expect(expression.search(line) !== undefined).toBe(new RegExp(source).test(line));
  });
  fc.assert(property, { seed: 6, numRuns: 1500 });
});

it("searches line by line, and says where", () => {
  expect(search("^FAIL$", "ok\r\nFAIL\r\n")).toEqual({ line: "FAIL", end: 8 });
  expect(search("ok\\sFAIL", "ok\nFAIL")).toBeUndefined();
  expect(search("(?i)^fail", "FAILED")?.line).toBe("FAILED");
});

it.each(["^(a+)+$", "(a|aa)*b", "(?=(a*)*b)", "(.*){20}x"])("finishes %s, which backtracking never would", (source) => {
  expect(search(source, `${"a".repeat(100_000)}!`)).toBeUndefined();
});

it.each([
  ["(a)\\1", "refers back to a group"],
  ["((){999}){999}", "repeats too much"],
  ["(?=a)".repeat(13), "over 12 lookarounds"],
  ["(a", "Unterminated group"],
])("refuses %s", (source, cause) => {
  expect(parseExpression(source).problem).toContain(cause);
});
