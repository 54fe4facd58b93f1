import * as z from "zod/mini";
import { SKILL_RESULTS } from "../../model";
import type { Restored } from "../../store/restore";
import type { App } from "../app";
import { type Sitting, useLessons } from "../lessons/progress";
import { SELECTABLE } from "../shell/screen";

const MARK = z.object({
  sessionId: z.string(),
  position: z.number(),
  time: z.number(),
  end: z.number(),
  mode: z.enum(["map", "live"]),
  outcome: z.enum(SKILL_RESULTS),
  selection: z.optional(z.object({ kind: z.enum(SELECTABLE), id: z.string() })),
  edits: z.record(z.string(), z.nullable(z.string())),
});

const SITTING = z.object({
  slug: z.optional(z.string()),
  isOn: z.boolean(),
  marks: z.array(MARK),
  stage: z.enum(["working", "done", "finished"]),
  tried: z.array(z.number()),
  ending: z.optional(z.object({ at: z.number(), revision: z.string() })),
  sharedAs: z.optional(z.string()),
});

const PROGRESS = z.object({ finished: z.array(z.string()), sittings: z.record(z.string(), z.unknown()) });

export function lessonProgress(app: App): z.input<typeof PROGRESS> {
  const { finished, sittings } = useLessons.of(app).getState();
  return { finished, sittings };
}

/** Adds to the progress that is here. A lesson that was begun in both places goes on from this browser's step. */
export function mergeLessonProgress(app: App, { lessons, projects, ids }: Restored): void {
  const backedUp = PROGRESS.safeParse(lessons).data;
  if (!backedUp) return;
  const { finished, sittings } = useLessons.of(app).getState();
  const added: Record<string, Sitting> = {};
  for (const [oldId, given] of Object.entries(backedUp.sittings)) {
    const project = projects.find(({ id }) => id === ids.get(oldId));
    const sitting = SITTING.safeParse(given).data;
    if (!project || !sitting || (sitting.slug !== undefined && project.origin.kind !== "lesson")) continue;
    const marks = sitting.marks.map(({ sessionId, selection, ...mark }) => ({
      ...mark,
      selection,
      sessionId: ids.get(sessionId) ?? sessionId,
    }));
    added[project.id] = { ...sitting, slug: sitting.slug, marks };
  }
  useLessons.of(app).setState({
    finished: [...new Set([...finished, ...backedUp.finished])],
    sittings: { ...sittings, ...added },
  });
}
