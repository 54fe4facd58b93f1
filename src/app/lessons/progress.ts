import type { Language, SkillResult } from "../../model";
import type { Policy } from "../../planner";
import type { App } from "../app";
import { persistedStore } from "../app-store";
import type { Selection } from "../shell/screen";

/** What a step's check can see of the learner, besides the log. */
export interface Place {
  sessionId: string;
  position: number;
  time: number;
  mode: "map" | "live";
  outcome: SkillResult;
  selection: Selection | undefined;
}

/** How things stood when a step began. */
export interface Mark extends Place {
  /** The length of the log. */
  end: number;
  /** The files of a built-in lesson that differed from the bundled ones; null for one that was deleted. */
  edits: Record<string, string | null>;
}

/** How far a learner has come. */
export interface Progress {
  /** How often they chose to go back. It tells that choice from a tab that is merely behind. */
  rewinds?: number;
  /** One for each step that has begun. */
  marks: Mark[];
  stage: "working" | "done" | "finished";
  /** The choices that were tried in this step, the latest last. */
  tried: number[];
}

export interface Sitting extends Progress {
  /** Absent for a teacher's own lesson. */
  slug: string | undefined;
  /** False once the learner has left a teacher's lesson. */
  isOn: boolean;
  /** When it was last finished, and the project's revision then. What changed later is the user's own work. */
  ending?: { at: number; revision: string };
  /** The fingerprint of the shared files that it came from. */
  sharedAs?: string;
}

interface Lessons {
  /** Undefined follows the browser. */
  language: Language | undefined;
  /** Slugs. */
  finished: string[];
  /** By project. */
  sittings: Record<string, Sitting>;
  /** The session that was open before the built-in lessons. */
  cameFrom: string | undefined;
  /** The Navigator's strategy before them. */
  ownPolicy?: Policy;
}

/** Per browser, and safe to lose. */
export const useLessons = persistedStore<Lessons>(
  (): Lessons => ({ language: undefined, finished: [], sittings: {}, cameFrom: undefined }),
  {
    name: "worldbench.lessons",
    version: 1,
  },
);

export function saveSitting(app: App, projectId: string, sitting: Sitting | undefined): void {
  useLessons.of(app).setState(({ sittings: { [projectId]: _, ...others }, finished }) => ({
    sittings: sitting ? { ...others, [projectId]: sitting } : others,
    finished: sitting?.stage === "finished" && sitting.slug ? [...new Set([...finished, sitting.slug])] : finished,
  }));
}

const stepsBehind = ({ marks, stage }: Progress): number => marks.length + Number(stage === "finished");

/** Positive when `a` is at a later step than `b`, or went back on purpose since. Zero within one step. */
export const compareSteps = (a: Progress, b: Progress): number =>
  (a.rewinds ?? 0) - (b.rewinds ?? 0) || stepsBehind(a) - stepsBehind(b);

/** Stores a tab's progress, unless another tab has come further. `revision` is the project's. */
export function saveProgress(app: App, projectId: string, progress: Progress, revision: string): void {
  void useLessons.of(app).persist?.rehydrate();
  const stored = useLessons.of(app).getState().sittings[projectId];
  if (!stored) return;
  const lead = compareSteps(progress, stored);
  if (lead < 0 || (lead === 0 && stored.stage !== "working")) return;
  const ending = progress.stage === "finished" ? { at: app.clock.now(), revision } : stored.ending;
  saveSitting(app, projectId, { ...stored, ...progress, ending });
}
