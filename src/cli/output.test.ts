import { expect, test } from "vitest";
import { asJson, LazyRecord } from "./output";

const valueAt = (key: string) => ({ key, shares: { open: 0.5 }, none: {} });

test.each([0, 1, 256, 600])("JSON in pieces is the same text as JSON at once, with %i keys", (count) => {
  const keys = Array.from({ length: count }, (_, index) => (index === 3 ? "__proto__" : `"門"\n${index}`));
  const others = { absent: undefined, list: [1, [2]], text: "a" };
  const whole = { facts: Object.fromEntries(keys.map((key) => [key, valueAt(key)])), ...others };
  const pieces = [...asJson({ facts: new LazyRecord(keys, valueAt), ...others })];
  expect(pieces.join("")).toBe(`${JSON.stringify(whole, null, 2)}\n`);
});

test("no control character reaches the terminal, in a key or a value", () => {
  const key = "\u001b\u007f\u009b\u2028\u202e\u2066";
  const text = [...asJson({ facts: new LazyRecord([key], String), key })].join("");
  expect(text).toMatch(/^[ -~\n]*$/);
  expect(JSON.parse(text)).toEqual({ facts: { [key]: key }, key });
});
