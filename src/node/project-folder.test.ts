import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProject } from "./project-folder";

test("a lesson on disk finds the session that it starts from", () => {
  const { lesson, diagnostics } = loadProject(
    join(import.meta.dirname, "../../public/lessons/01-history-is-not-state"),
  );
  expect(diagnostics).toEqual([]);
  expect(lesson?.session).toMatch(/\.jsonl$/);
});
