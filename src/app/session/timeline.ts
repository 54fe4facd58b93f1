import { create } from "zustand";
import type { FactTruth, Lane, LaneKind } from "../../analysis";
import { toggled } from "../../model";
import { timelineWorker } from "../../workers/session/session-client";
import type { Overview, SearchProgress } from "../../workers/session/timeline-host";
import { notify, reportFailure } from "../shell/notices";
import { select, useScreen } from "../shell/screen";
import { inTurn, seek } from "./actions";
import { chooseFinding, useFindings } from "./findings";
import { currentBench, useWorkbench } from "./workbench";

interface TimelineState {
  overview: Overview | undefined;
  /** Undefined leaves the choice to the session. */
  unit: "clock" | "steps" | undefined;
  isFolded: boolean;
  pinned: readonly string[];
  laneFilter: string;
  hiddenKinds: readonly LaneKind[];
  /** The fact whose changes the keys step through: the last one that was selected, or whose lane was clicked. */
  fact: string | undefined;
  query: string;
  search: SearchProgress | undefined;
  hit: { seq: number; number: number } | undefined;
}

const OF_A_SESSION = { overview: undefined, unit: undefined, search: undefined, hit: undefined };

export const useTimeline = create<TimelineState>(() => ({
  ...OF_A_SESSION,
  isFolded: true,
  pinned: [],
  laneFilter: "",
  hiddenKinds: [],
  fact: undefined,
  query: "",
}));

/** Repeats a piece of work until it says that it is done, and once more if it was asked for meanwhile. */
function untilDone(work: () => Promise<boolean>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isWanted = false;
  async function run(): Promise<void> {
    try {
      while (isWanted) {
        isWanted = false;
        if (!(await work())) isWanted = true;
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}

/** Resolves once the lanes hold the whole open log. */
export const readLog = untilDone(async () => {
  const { id } = currentBench().session;
  const overview = await timelineWorker.readOn();
  if (id === currentBench().session.id) useTimeline.setState({ overview });
  return overview.share === 1;
});

const searchLog = untilDone(async () => {
  const { query } = useTimeline.getState();
  if (query === "") return true;
  const search = await timelineWorker.searchOn(query);
  if (query === useTimeline.getState().query) useTimeline.setState({ search });
  return search.isDone;
});

export function setQuery(query: string): void {
  useTimeline.setState({ query, search: undefined, hit: undefined });
  reportFailure(searchLog());
}

/** Keeps the lanes and the search up with the log, until the returned function is called. */
export function followLog(): () => void {
  const refresh = (): void => reportFailure(Promise.all([readLog(), searchLog()]));
  refresh();
  return useWorkbench.subscribe(({ bench }, { bench: before }) => {
    const isSame = bench?.session.id === before?.session.id && bench?.project === before?.project;
    if (bench && !(isSame && bench.end.position === before?.end.position)) refresh();
  });
}

useWorkbench.subscribe(({ bench }, { bench: before }) => {
  if (bench?.session.id === before?.session.id) return;
  useTimeline.setState(OF_A_SESSION);
  if (bench?.session.projectId === before?.session.projectId) return;
  useTimeline.setState({ pinned: [], laneFilter: "", fact: undefined, query: "" });
});

useScreen.subscribe(({ selection }, before) => {
  if (selection !== before.selection && selection?.kind === "fact") useTimeline.setState({ fact: selection.id });
});

export const togglePin = ({ id }: Lane): void =>
  useTimeline.setState(({ pinned }) => ({ pinned: toggled(pinned, id) }));

export const toggleKind = (kind: LaneKind): void =>
  useTimeline.setState(({ hiddenKinds }) => ({ hiddenKinds: toggled(hiddenKinds, kind) }));

export function showEvent(seq: number): Promise<void> {
  if (seq > 0) select({ kind: "event", id: String(seq) });
  return seek({ position: seq });
}

/** The world once every earlier request has moved the playhead. */
export const settledWorld = (): Promise<{ position: number; clock: number }> =>
  inTurn(async () => currentBench().world);

export async function goToHit(direction: 1 | -1): Promise<void> {
  await searchLog();
  const hit = await timelineWorker.hitBeside((await settledWorld()).position, direction);
  useTimeline.setState({ hit });
  if (hit) await showEvent(hit.seq);
}

/** In the order of the log, going round at the ends. */
export async function goToFinding(direction: 1 | -1): Promise<void> {
  const { position } = await settledWorld();
  const { findings, chosen } = useFindings.getState();
  const ordered = findings.toSorted((a, b) => a.seq - b.seq);
  if (direction < 0) ordered.reverse();
  const beside =
    chosen?.seq === position
      ? ordered[ordered.indexOf(chosen) + 1]
      : ordered.find(({ seq }) => (seq - position) * direction > 0);
  const finding = beside ?? ordered[0];
  if (finding) await chooseFinding(finding);
  else notify("info", "This session has no findings.");
}

export async function goToChange(direction: 1 | -1): Promise<void> {
  const { fact } = useTimeline.getState();
  if (fact === undefined) return notify("info", "Select a fact first, to step through its changes.");
  await readLog();
  const { position, clock } = await settledWorld();
  // A followed recording is always at the present, so going back begins at its last event.
  const time = Math.min(clock, currentBench().end.time + 1);
  const change = await timelineWorker.changeBeside(fact, { position, time }, direction);
  // An expiry after the end is not in the log, and going there would add to it.
  if (change && change.time <= currentBench().end.time) await seek(change);
  else notify("info", `${fact} does not change ${direction > 0 ? "after" : "before"} this.`);
}

export async function truthOfFact(key: string): Promise<FactTruth | undefined> {
  await readLog();
  return timelineWorker.truthOfFact(key);
}

/** To where a wrong belief begins, with its fact selected. */
export async function goToMistake(direction: 1 | -1): Promise<void> {
  if (!currentBench().run) return notify("info", "Only a simulated run has a truth to hold beliefs against.");
  await readLog();
  const { position } = await settledWorld();
  const mistake = await timelineWorker.mistakeBeside(position, useTimeline.getState().fact, direction);
  if (!mistake) return notify("info", "In this run the agent was never sure of something that was not so.");
  select({ kind: "fact", id: mistake.key });
  await seek(mistake);
}
