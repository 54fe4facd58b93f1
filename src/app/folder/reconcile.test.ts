import { expect, test } from "vitest";
import { reconcile } from "./reconcile";

const bytes = (text: string | null) => (text === null ? null : new TextEncoder().encode(text));

test.each([
  // base, page, disk
  ["a", "a", "a", []],
  ["a", "a", "b", ["incoming"]],
  ["a", "a", null, ["incoming"]],
  [null, null, "b", ["incoming"]],
  ["a", "b", "a", []],
  [null, "b", null, []],
  ["a", null, "a", []],
  ["a", "b", "b", ["settled"]],
  ["a", null, null, ["settled"]],
  ["a", "b", "c", ["conflict"]],
  ["a", "b", null, ["conflict"]],
  ["a", null, "c", ["conflict"]],
  [null, "b", "c", ["conflict"]],
])("from %s, with %s in the page and %s on the disk: %j", (base, page, disk, outcome) => {
  const [path, held, onDisk] = ["SKILL.md", bytes(page), bytes(disk)];
  const { incoming, settled, conflicts } = reconcile(
    held ? [{ path, bytes: held }] : [],
    base === page ? [] : [{ folder: "", path, base: bytes(base), bytes: held }],
    new Map(onDisk ? [[path, onDisk]] : []),
  );
  const found = [
    ...incoming.map(({ after }) => ["incoming", after]),
    ...settled.map(({ after }) => ["settled", after]),
    ...[...conflicts.values()].map((theirs) => ["conflict", theirs]),
  ];
  expect(found).toEqual(outcome.map((kind) => [kind, onDisk]));
});
