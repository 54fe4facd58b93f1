import type { ReactNode } from "react";
import { workingOf } from "../../analysis";
import { useBench, useProject, useWorld } from "../../app/session/workbench";
import type { Action, Condition } from "../../model";
import { Working } from "./Working";

/** A condition that needs no call, as it stands at the playhead. */
export function LiveWorking({ condition, action }: { condition: Condition; action?: Action }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const notes = useBench((bench) => bench.notes);
  const [working] = workingOf(project, world, { notes }, [condition], action);
  return working && <Working working={working} />;
}
