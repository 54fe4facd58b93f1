import type { ReactNode } from "react";
import { useBench } from "../../app/session/workbench";
import { figure } from "../../model";
import { describeUse, useCountedUse } from "./skill-use";
import "./skill-use.css";

/** "12×" or "never", on a skill's card or row. Nothing without recordings. */
export function UseCount({ name }: { name: string }): ReactNode {
  const use = useCountedUse((state) => state.use);
  const match = useBench(({ project }) => use && project.skills.get(name)?.match);
  const counts = use?.skills.get(name);
  if (!use || !counts) return null;
  const { calls, sessions } = counts;
  return (
    <span
      className="use-count"
      data-never={calls === 0}
      title={describeUse({ match }, calls, sessions, use.sessionCount)}
    >
      {calls === 0 ? "never" : `${figure(calls)}×`}
    </span>
  );
}
