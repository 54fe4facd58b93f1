import { isCallOrMessage, type Project, type WorldEvent } from "../../model";
import { isUnchecked, matchesOf } from "../../world";

/** By skill: how many of one session's calls or messages loaded or matched it, and the first of them. */
export type SkillCalls = Map<string, { calls: number; seq: number }>;

export interface SkillUse {
  sessionCount: number;
  /** Has every skill of the project. */
  skills: Map<string, { calls: number; sessions: number; first?: { sessionId: string; seq: number } }>;
}

/** Counts in a log's next events, which follow `position`. */
export function countSkillCalls(
  project: Project,
  counts: SkillCalls,
  events: readonly WorldEvent[],
  position: number,
): void {
  for (const [index, event] of events.entries()) {
    if (!isCallOrMessage(event) || isUnchecked(project, event)) continue;
    for (const skill of new Set(matchesOf(project, event).map((match) => match.skill))) {
      const { calls, seq } = counts.get(skill) ?? { calls: 0, seq: position + index + 1 };
      counts.set(skill, { calls: calls + 1, seq });
    }
  }
}

/** `bySession` is keyed by the sessions' ids. */
export function skillUseOf(project: Project, bySession: ReadonlyMap<string, SkillCalls>): SkillUse {
  const skills: SkillUse["skills"] = new Map(
    [...project.skills.keys()].map((name) => [name, { calls: 0, sessions: 0 }]),
  );
  for (const [sessionId, counts] of bySession) {
    for (const [name, { calls, seq }] of counts) {
      const use = skills.get(name);
      if (!use) continue;
      use.calls += calls;
      use.sessions++;
      use.first ??= { sessionId, seq };
    }
  }
  return { sessionCount: bySession.size, skills };
}
