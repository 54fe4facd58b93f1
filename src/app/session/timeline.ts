import type { FactTruth, Lane, LaneKind } from "../../analysis";
import { toggled } from "../../model";
import type { Overview, SearchProgress } from "../../workers/session/timeline-host";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { notify, reportFailure } from "../shell/notices";
import { select, useScreen } from "../shell/screen";
import { inTurn, seek } from "./actions";
import { chooseFinding, useFindings } from "./findings";
import { currentBench, useWorkbench } from "./workbench";

export interface TimelineState {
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

export const useTimeline = appStore<TimelineState>(() => ({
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

/** True once the lanes hold the whole open log. */
async function readOn(app: App, count?: number): Promise<boolean> {
  const { id } = currentBench(app).session;
  const overview = await app.workers.timeline.readOn(count);
  if (id === currentBench(app).session.id) useTimeline.of(app).setState({ overview });
  return overview.share === 1;
}

/** Resolves once the lanes hold the whole open log. */
export const readLogOf = perApp((app) => untilDone(() => readOn(app)));

/** While a session catches up, the lanes take only this much for each of its frames, and leave it the worker. */
const EVENTS_WHILE_CATCHING_UP = 10_000;

const followLanesOf = perApp((app) =>
  untilDone(async () => {
    if (!currentBench(app).catchingUpTo) return readOn(app);
    await readOn(app, EVENTS_WHILE_CATCHING_UP);
    return true;
  }),
);

const searchLogOf = perApp((app) =>
  untilDone(async () => {
    const { query } = useTimeline.of(app).getState();
    if (query === "") return true;
    const search = await app.workers.timeline.searchOn(query);
    if (query === useTimeline.of(app).getState().query) useTimeline.of(app).setState({ search });
    return search.isDone;
  }),
);

export function setQuery(app: App, query: string): void {
  useTimeline.of(app).setState({ query, search: undefined, hit: undefined });
  reportFailure(app, searchLogOf(app)());
}

/** Keeps the lanes and the search up with the log, until the returned function is called. */
export function followLog(app: App): () => void {
  const refresh = (): void => reportFailure(app, Promise.all([followLanesOf(app)(), searchLogOf(app)()]));
  refresh();
  return useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    const isSame =
      bench?.session.id === before?.session.id &&
      bench?.project === before?.project &&
      !bench?.catchingUpTo === !before?.catchingUpTo;
    if (bench && !(isSame && bench.end.position === before?.end.position)) refresh();
  });
}

/** Clears what belonged to the session before, and follows the selected fact. */
export function keepTimelineCurrent(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    if (bench?.session.id === before?.session.id) return;
    useTimeline.of(app).setState(OF_A_SESSION);
    if (bench?.session.projectId === before?.session.projectId) return;
    useTimeline.of(app).setState({ pinned: [], laneFilter: "", fact: undefined, query: "" });
  });
  useScreen.of(app).subscribe(({ selection }, before) => {
    if (selection !== before.selection && selection?.kind === "fact")
      useTimeline.of(app).setState({ fact: selection.id });
  });
}

export const togglePin = (app: App, { id }: Lane): void =>
  useTimeline.of(app).setState(({ pinned }) => ({ pinned: toggled(pinned, id) }));

export const toggleKind = (app: App, kind: LaneKind): void =>
  useTimeline.of(app).setState(({ hiddenKinds }) => ({ hiddenKinds: toggled(hiddenKinds, kind) }));

export function showEvent(app: App, seq: number): Promise<void> {
  if (seq > 0) select(app, { kind: "event", id: String(seq) });
  return seek(app, { position: seq });
}

/** The world once every earlier request has moved the playhead. */
export const settledWorld = (app: App): Promise<{ position: number; clock: number }> =>
  inTurn(app, async () => currentBench(app).world);

export async function goToHit(app: App, direction: 1 | -1): Promise<void> {
  const { project, session } = currentBench(app);
  await searchLogOf(app)();
  const [now, hit] = await inTurn(app, async () => {
    const bench = currentBench(app);
    return [bench, await app.workers.timeline.hitBeside(bench.world.position, direction)] as const;
  });
  if (now.session.id !== session.id) return;
  // Under other rules the session is read afresh, and its hits are dropped.
  if (now.project !== project) return goToHit(app, direction);
  useTimeline.of(app).setState({ hit });
  if (hit) await showEvent(app, hit.seq);
}

/** In the order of the log, going round at the ends. */
export async function goToFinding(app: App, direction: 1 | -1): Promise<void> {
  const { position } = await settledWorld(app);
  const { findings, chosen } = useFindings.of(app).getState();
  const ordered = findings.toSorted((a, b) => a.seq - b.seq);
  if (direction < 0) ordered.reverse();
  const beside =
    chosen?.seq === position
      ? ordered[ordered.indexOf(chosen) + 1]
      : ordered.find(({ seq }) => (seq - position) * direction > 0);
  const finding = beside ?? ordered[0];
  if (finding) await chooseFinding(app, finding);
  else notify(app, "info", "This session has no findings.");
}

export async function goToChange(app: App, direction: 1 | -1): Promise<void> {
  const { fact } = useTimeline.of(app).getState();
  if (fact === undefined) return notify(app, "info", "Select a fact first, to step through its changes.");
  await readLogOf(app)();
  const { position, clock } = await settledWorld(app);
  // A followed recording is always at the present, so going back begins at its last event.
  const time = Math.min(clock, currentBench(app).end.time + 1);
  const change = await app.workers.timeline.changeBeside(fact, { position, time }, direction);
  // An expiry after the end is not in the log, and going there would add to it.
  if (change && change.time <= currentBench(app).end.time) await seek(app, change);
  else notify(app, "info", `${fact} does not change ${direction > 0 ? "after" : "before"} this.`);
}

export async function truthOfFact(app: App, key: string): Promise<FactTruth | undefined> {
  await readLogOf(app)();
  return app.workers.timeline.truthOfFact(key);
}

/** To where a wrong belief begins, with its fact selected. */
export async function goToMistake(app: App, direction: 1 | -1): Promise<void> {
  if (!currentBench(app).run) return notify(app, "info", "Only a simulated run has a truth to hold beliefs against.");
  await readLogOf(app)();
  const { position } = await settledWorld(app);
  const mistake = await app.workers.timeline.mistakeBeside(position, useTimeline.of(app).getState().fact, direction);
  if (!mistake) return notify(app, "info", "In this run the agent was never sure of something that was not so.");
  select(app, { kind: "fact", id: mistake.key });
  await seek(app, mistake);
}
