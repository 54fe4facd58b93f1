import type { Diagnostic, Project } from "../../model";
import type { Library } from "../../store";
import type { Frame } from "../../workers/session/frame";
import type { Opened } from "../../workers/session/session-host";
import type { World } from "../../world";
import type { App } from "../app";
import { appStore } from "../app-store";

/** The open project, and its session at the playhead. Replaced whole, so panels never see a mix of two moments. */
export type Bench = Opened & Frame;

interface WorkbenchState {
  /** Mirrors IndexedDB. */
  library: Library;
  bench: Bench | undefined;
  /** What was skipped when the open session was imported. */
  importDiagnostics: readonly Diagnostic[];
  pendingWrites: number;
  /** Why the last write failed, until one succeeds. */
  writeFailure: string | undefined;
  /** Why the workbench could not start. */
  startFailure: string | undefined;
}

export const useWorkbench = appStore<WorkbenchState>(() => ({
  library: { projects: [], sessions: [] },
  bench: undefined,
  importDiagnostics: [],
  pendingWrites: 0,
  writeFailure: undefined,
  startFailure: undefined,
}));

function opened(bench: Bench | undefined): Bench {
  if (!bench) throw new Error("No session is open yet.");
  return bench;
}

export const currentBench = (app: App): Bench => opened(useWorkbench.of(app).getState().bench);

/** For panels, which are only mounted once a session is open. The world changes ten times a second while the clock runs. */
export function useBench<T>(select: (bench: Bench) => T): T {
  return useWorkbench((state) => select(opened(state.bench)));
}

export const useProject = (): Project => useBench((bench) => bench.project);
/** The project that edits go to, also while Debug reads a recording under the built-in rules. */
export const ownProject = (bench: Bench): Project => bench.own ?? bench.project;
export const useOwnProject = (): Project => useBench(ownProject);
export const useWorld = (): World => useBench((bench) => bench.world);

export const isInPast = ({ world, end }: Bench): boolean => world.position < end.position;

/** Whether what was worked out before an edit is replaced too soon to be read, and so can stay on screen until then. */
export const isQuickToReplay = ({ session }: Bench): boolean => session.length <= 10_000;

/** No time passes after a simulated run. */
export const isRunOver = (bench: Bench): boolean => bench.run !== undefined && !isInPast(bench);

/** Whether an action at the playhead goes into a fork. The session's host decides; this is for saying so beforehand. */
export const actingForks = (bench: Bench): boolean => isInPast(bench) || bench.isRecording || bench.run !== undefined;

/** Whether the clock plays back a finished log, and so stops at its end. */
export const isPlayingBack = (bench: Bench): boolean =>
  bench.run !== undefined || bench.catchingUpTo !== undefined || (bench.isRecording && isInPast(bench));
