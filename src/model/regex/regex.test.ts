import fc from "fast-check";
import { expect, it } from "vitest";
import { parseRegex } from "./regex";

const search = (source, text) => parseRegex(source).value.search(text);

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
    const expression = parseRegex(source).value;
    for (const line of lines) expect(expression.search(line) !== undefined).toBe(new RegExp(source).test(line));
  });
  fc.assert(property, { seed: 6, numRuns: 1500 });
});

it("agrees on whole texts too, where a lookahead follows ^", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b", " ", "\n"), maxLength: 6 }), { minLength: 5 });
  const sources = fc.tuple(fc.constantFrom("?=", "?!"), pattern, pattern).map(([kind, a, b]) => `^(${kind}${a})${b}`);
  const property = fc.property(sources, fc.constantFrom("", "m"), texts, (source, flags, texts) => {
    const expression = parseRegex((flags && "(?m)") + source).value;
    for (const text of texts) expect(expression.test(text)).toBe(new RegExp(source, flags).test(text));
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});

const SCRAPS = String.raw`a c k x u B b 0 1 2 8 41 0041 , - . ^ $ | * + ? { } {2} {1,} {2,1} ( ) ) (?: (?= (?<! (?<1 (?< [ [^ ] \ \ \ \c`;

it("reads odd syntax as JavaScript does, and refuses what it refuses", () => {
  const sources = fc.array(fc.constantFrom(...SCRAPS.split(" ")), { maxLength: 7 }).map((scraps) => scraps.join(""));
  const lines = ["", "a", "aa", "A", "\\c", "\x01", "\x018", "!", "a{,", "8", "k", "xu", "]-}", "\b"];
  const property = fc.property(sources, (source) => {
    const result = parseRegex(source);
    if (!result.ok && result.problem.includes("safely")) return;
    if (!result.ok) return void expect(() => new RegExp(source)).toThrow();
    const native = new RegExp(source);
    expect(lines.filter((line) => result.value.search(line))).toEqual(lines.filter((line) => native.test(line)));
  });
  fc.assert(property, { seed: 6, numRuns: 10_000 });
});

it("ignores letter case within a group that says so", () => {
  expect(search("(?i:a(?-i:b))c", "ABc\nAbC\nAbc")?.line).toBe("Abc");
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
  ["\\k<x>(?<x>a)", "refers back to a group"],
  ["((){999}){999}", "repeats too much"],
  ["(?=a)".repeat(13), "over 12 lookarounds"],
  ["(a", "Unterminated group"],
  ["*.ts", "Nothing to repeat"],
  ["[z-a]", "Range out of order"],
  ["(?P<x>a)", "Invalid group"],
])("refuses %s", (source, cause) => {
  expect(parseRegex(source).problem).toContain(cause);
});
