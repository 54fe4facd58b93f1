import { expect, it } from "vitest";
import { editsOf } from "./edits";

const shown = (tool, args) =>
  editsOf({ tool, args }).map(({ path, action, rows }) =>
    [action, path, ...rows.map(({ sign, text }) => sign + text)].join("|"),
  );

const PATCH =
  "*** Begin Patch\n*** Update File: a.py\n@@\n x\n-one\n+two\n@@ def f\n+three\n*** Add File: b.py\n+new\n*** Delete File: c.py\n*** End Patch";
const PATCHED = ["edit|a.py| x|-one|+two|…def f|+three", "write|b.py|+new", "delete|c.py"];

it.each([
  ["Edit", { file_path: "a.py", old_string: "x\none", new_string: "x\ntwo" }, ["edit|a.py| x|-one|+two"]],
  ["edit", { path: "a.py", oldText: "one", newText: "" }, ["edit|a.py|-one"]],
  ["edit", { filePath: "a.py", oldString: "one", newString: "two" }, ["edit|a.py|-one|+two"]],
  [
    "MultiEdit",
    { file_path: "a.py", edits: [{ old_string: "a", new_string: "b" }, null, { old_string: "c", new_string: "d" }] },
    ["edit|a.py|-a|+b|…|-c|+d"],
  ],
  ["Write", { file_path: "a.py", content: "one\r\ntwo\r\n" }, ["write|a.py|+one|+two"]],
  ["str_replace_editor", { command: "create", path: "a.py", file_text: "one" }, ["write|a.py|+one"]],
  [
    "replace_in_file",
    { path: "a.py", diff: "------- SEARCH\none\n=======\ntwo\n+++++++ REPLACE" },
    ["edit|a.py|-one|+two"],
  ],
  ["apply_patch", { input: PATCH }, PATCHED],
  ["shell", { command: `apply_patch <<'EOF'\n${PATCH}\nEOF` }, PATCHED],
  [
    "apply_patch",
    {
      changes: {
        "a.py": { type: "update", unified_diff: "--- a\n+++ b\n@@ -1 +1 @@\n-one\n+two\n" },
        "b.py": { type: "add", content: "new\n" },
      },
    },
    ["edit|a.py|-one|+two", "write|b.py|+new"],
  ],
  ["Read", { file_path: "a.py" }, []],
  ["post_comment", { path: "a.py", content: "Looks good." }, []],
  ["Write", { file_path: "notes.md", content: "*** Begin Patch" }, ["write|notes.md|+*** Begin Patch"]],
])("reads the edits of %s %j", (tool, args, expected) => expect(shown(tool, args)).toEqual(expected));
