import { expect, it } from "vitest";
import { measureEdit } from "./measure-edit";

it.each([
  ["a changed line, on both sides", "a = 1\nb = 2", "a = 1\nb = 3", 2, 0],
  ["moved and indented lines", "a()\nb()", "  b()\r\n  a()\r\n", 0, 0],
  [
    "comments, brackets and imports",
    "a() // old",
    'a() // new\n// why\n# so\n/* and\n * so\n});\nimport x from "y"',
    0,
    0,
  ],
  ["an address, which is no comment", 'get("http://a")', 'get("http://b")', 2, 0],
  ["markup, labels and logging", "", '<p>Hello</p>\nclassName="wide"\ntitle: "Till"\nconsole.log(x)', 0, 4],
  ["prose", "", "fail(`The order could not be found.`)\nreturn total", 1, 1],
])("counts %s", (_, old_string, new_string, logic, wording) => {
  expect(measureEdit({ file_path: "a.ts", old_string, new_string })).toEqual({ logic, wording });
});

it("takes the two texts under each tool's names, and measures nothing else", () => {
  for (const args of [
    { old_str: "a", new_str: "b" },
    { oldString: "a", newString: "b" },
    { newText: "a", oldText: "b" },
  ])
    expect(measureEdit(args)).toEqual({ logic: 2, wording: 0 });
  for (const args of [{ content: "a" }, { new_string: "a" }, { old_string: null, new_string: "a" }])
    expect(measureEdit(args)).toBeNull();
});
