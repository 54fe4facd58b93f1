import { ChangeSet, Text } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Unwritten } from "./unwritten";

test("a change from elsewhere touches only what differs", () => {
  const changed: unknown[] = [];
  new Unwritten("a: 1\nb: 2\nc: [x]\n")
    .receive("a: 7\nb: 2\nc: [x, y]\n")
    .iterChanges((from, to, _from, _to, text) => changed.push([from, to, text.toString()]));
  expect(changed).toEqual([
    [3, 4, "7"],
    [15, 15, ", y"],
  ]);
});

test("whatever the order of typing, writes, failures and outside changes, the file ends as the editor, with every key", () => {
  const step = fc.tuple(fc.constantFrom("type", "seal", "write", "fail", "outside"), fc.nat());
  const property = fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
    let [file, editor, waiting] = ["one\ntwo\n", Text.of(["one", "two", ""]), 0];
    const unwritten = new Unwritten(file);
    const letters: string[] = [];
    const settle = (wasWritten: boolean) => {
      if (wasWritten) file = unwritten.nextText();
      unwritten.settle(wasWritten);
      waiting--;
    };
    for (const [kind, at] of steps) {
      const letter = String.fromCharCode(0x4e00 + letters.length);
      if (kind === "type" || kind === "outside") letters.push(letter);
      if (kind === "type") {
        const changes = ChangeSet.of({ from: at % (editor.length + 1), insert: letter }, editor.length);
        editor = changes.apply(editor);
        unwritten.type(changes);
      } else if (kind === "outside") {
        file = file.slice(0, at % file.length) + letter + file.slice(at % file.length);
        editor = unwritten.receive(file).apply(editor);
      } else if (kind === "seal") waiting += Number(unwritten.seal());
      else if (waiting > 0) settle(kind === "write");
    }
    waiting += Number(unwritten.seal());
    while (waiting > 0) settle(true);
    expect(file).toBe(editor.toString());
    expect([...file].sort()).toEqual([..."one\ntwo\n", ...letters].sort());
    expect(unwritten.isEmpty).toBe(true);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
