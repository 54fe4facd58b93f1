import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Language, SkillResult } from "../model";
import type { Policy } from "../planner";
import type { Selection } from "./screen";

/** How things stood when a step began. */
export interface Mark {
  sessionId: string;
  position: number;
  time: number;
  /** The length of the log. */
  end: number;
  mode: "map" | "live";
  outcome: SkillResult;
  selection: Selection | undefined;
  /** The files of a built-in lesson that differed from the bundled ones; null for one that was deleted. */
  edits: Record<string, string | null>;
}

export interface Sitting {
  /** Absent for a teacher's own lesson. */
  slug: string | undefined;
  /** False once the learner has left a teacher's lesson. */
  isOn: boolean;
  /** One for each step that has begun. */
  marks: Mark[];
  stage: "working" | "done" | "finished";
  /** The choices that were tried in this step, the latest last. */
  tried: number[];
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
export const useLessons = create<Lessons>()(
  persist((): Lessons => ({ language: undefined, finished: [], sittings: {}, cameFrom: undefined }), {
    name: "worldbench.lessons",
    version: 1,
  }),
);
