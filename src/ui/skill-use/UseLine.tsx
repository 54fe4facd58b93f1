import type { ReactNode } from "react";
import { showInSession } from "../../app/overview/recordings";
import { useApp } from "../../app/use-app";
import type { Skill } from "../../model";
import { Button } from "../widgets/Button";
import { describeUse, useCountedUse } from "./skill-use";

/** In a skill's form: how often the recordings used it, and the way to its first use. */
export function UseLine({ skill }: { skill: Skill }): ReactNode {
  const app = useApp();
  const use = useCountedUse((state) => state.use);
  const counts = use?.skills.get(skill.name);
  if (!use || !counts) return null;
  const { calls, sessions, first } = counts;
  return (
    <div className="row">
      <p className="grow muted">{describeUse(skill, calls, sessions, use.sessionCount)}.</p>
      {first && <Button onClick={() => showInSession(app, first.sessionId, first.seq)}>Show the first</Button>}
    </div>
  );
}
