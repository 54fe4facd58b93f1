import type { ReactNode } from "react";
import { workingOf } from "../../analysis";
import { useBench, useProject, useWorld } from "../../app/session/workbench";
import { type Condition, type Skill, stepOf } from "../../model";
import { Working } from "./Working";

/** A condition that needs no call, as it stands at the playhead. */
export function LiveWorking({ condition, skill }: { condition: Condition; skill?: Skill }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const notes = useBench((bench) => bench.notes);
  const [working] = workingOf(project, world, { notes }, [condition], skill && stepOf(skill));
  return working && <Working working={working} />;
}
