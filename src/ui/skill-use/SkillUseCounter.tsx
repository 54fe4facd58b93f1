import { useEffect } from "react";
import { useSkillUse } from "../../app/overview/overview";
import { useApp } from "../../app/use-app";
import { useCountedUse } from "./skill-use";

/** Keeps the counts current while it is mounted. It is apart from what shows them, so that it can load on demand. */
export function SkillUseCounter(): null {
  const app = useApp();
  const use = useSkillUse();
  useEffect(() => {
    useCountedUse.of(app).setState({ use });
    return () => useCountedUse.of(app).setState({ use: undefined });
  }, [use]);
  return null;
}
