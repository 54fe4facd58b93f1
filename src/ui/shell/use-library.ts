import { useShallow } from "zustand/react/shallow";
import { useBench, useWorkbench } from "../../app/session/workbench";
import type { ProjectRow, SessionRow } from "../../store";

export function useOpenProjectRow(): ProjectRow | undefined {
  const projectId = useBench(({ session }) => session.projectId);
  return useWorkbench(({ library }) => library.projects.find(({ id }) => id === projectId));
}

export function useProjectSessions(): SessionRow[] {
  const openId = useBench(({ session }) => session.projectId);
  return useWorkbench(useShallow(({ library }) => library.sessions.filter(({ projectId }) => projectId === openId)));
}
