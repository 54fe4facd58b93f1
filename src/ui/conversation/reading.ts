import { flushSync } from "react-dom";
import { createStore, type StoreApi } from "zustand";
import type { Entry } from "../../analysis";
import type { App } from "../../app/app";
import { seek } from "../../app/session/actions";
import { useFindings } from "../../app/session/findings";
import { useTimeline } from "../../app/session/timeline";
import { type Bench, currentBench, isInPast, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select, useScreen } from "../../app/shell/screen";
import { entryFor, Pages } from "./pages";
import { Scroller } from "./scroller";

interface ReadingState {
  entries: readonly Entry[];
  /** The playhead's position, or the one that it is about to take. */
  position: number;
  /** The rows that the reader has unfolded or folded. */
  unfolded: ReadonlyMap<number, boolean>;
  /** The log has been read, and nothing in it has a row. */
  isEmpty: boolean;
}

/**
 * Every panel draws again when the playhead moves, so while the reader scrolls it moves only this often. Counting
 * frames spares a slow machine.
 */
const FRAMES_BETWEEN_SEEKS = { reading: 12, skimming: 30 };
/** Passing this many events between two moves is skimming. */
const SKIMMED_EVENTS = 10;
const STILL_FRAMES = 6;
const END = Number.POSITIVE_INFINITY;

/** The row that the playhead is on. Undefined if that is not among those shown. */
export function currentEntry({ entries, position }: ReadingState): Entry | undefined {
  const entry = entryFor(entries, position);
  const isBeyond = entry === entries.at(-1) || position < (entry?.seq ?? 0);
  return isBeyond && !entry?.covers.includes(position) ? undefined : entry;
}

/** One session's conversation on screen. It makes scrolling and moving the playhead the same act. */
export class Reading {
  readonly state: StoreApi<ReadingState>;
  readonly #app: App;
  #scroller: Scroller | undefined;
  /** Where scrolling has sent the playhead, or will. Its arrival there must not scroll in turn. */
  #wanted: number | undefined;
  readonly #sent: number[] = [];
  #seekFrame: number | undefined;

  constructor(app: App) {
    this.#app = app;
    const { position } = currentBench(app).world;
    this.state = createStore<ReadingState>(() => ({ entries: [], position, unfolded: new Map(), isEmpty: false }));
  }

  /** Fills the list and follows the workbench, until the returned function is called. */
  attach(list: HTMLElement): () => void {
    const app = this.#app;
    const sessionId = currentBench(app).session.id;
    const pages: Pages = new Pages(
      (firstSeq, lastSeq) => app.workers.conversation.entries(firstSeq, lastSeq),
      (fetching) =>
        reportFailure(
          app,
          fetching.then(() => {
            this.state.setState({ isEmpty: pages.entriesOf(0)?.length === 0 });
            scroller.refresh();
          }),
        ),
    );
    const scroller = new Scroller(list, {
      pages,
      length: () => currentBench(app).end.position,
      render: (entries) => flushSync(() => this.state.setState({ entries })),
      onRead: (entry, isAtEnd) => this.#moveTo(isAtEnd ? currentBench(app).end.position : entry.position),
    });
    this.#scroller = scroller;
    const bench = currentBench(app);
    const { selection } = useScreen.of(app).getState();
    const isAtSelection = selection?.kind === "event" && !isInPast(bench);
    scroller.reveal(isAtSelection ? Number(selection.id) : isInPast(bench) ? bench.world.position : END);
    const stops = [
      useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
        if (!before || bench?.session.id !== sessionId) return;
        if (bench.project !== before.project || bench.end.position !== before.end.position) {
          pages.outdate();
          scroller.refresh();
        }
        if (bench.world.position !== before.world.position) this.#followPlayhead(scroller, bench, before);
      }),
      useScreen.of(app).subscribe(({ selection }, before) => {
        if (selection !== before.selection && selection?.kind === "event") this.#reveal(Number(selection.id));
      }),
      useTimeline.of(app).subscribe(({ hit }, before) => {
        if (hit && hit !== before.hit) this.#forgetFold(hit.seq);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      scroller.dispose();
      cancelAnimationFrame(this.#seekFrame ?? 0);
    };
  }

  #reveal(seq: number): void {
    this.#wanted = undefined;
    this.#scroller?.reveal(seq);
  }

  #followPlayhead(scroller: Scroller, bench: Bench, before: Bench): void {
    const { position } = bench.world;
    const hasGrown = bench.end.position > before.end.position;
    if (this.#sent.includes(position) || (hasGrown && this.#sent.length > 0 && !scroller.isAtEnd)) return;
    // The reader is in the last row, or has unfolded one, and is not pulled away from it.
    if (hasGrown && bench.isRecording && !scroller.isAtEnd) {
      this.#moveTo(this.#wanted ?? before.world.position);
      return;
    }
    this.state.setState({ position });
    const { selection } = useScreen.of(this.#app).getState();
    const isAtSelection = selection?.kind === "event" && selection.id === String(position) && !hasGrown;
    this.#reveal(isInPast(bench) || isAtSelection ? position : END);
  }

  #moveTo(position: number): void {
    this.state.setState({ position });
    this.#wanted = position;
    if (this.#seekFrame === undefined) this.#seek();
  }

  #seek(isRepeat = false): void {
    const [app, position] = [this.#app, this.#wanted];
    this.#wanted = this.#seekFrame = undefined;
    const last = this.#sent.at(-1) ?? currentBench(app).world.position;
    if (position === undefined || position === last) return;
    this.#sent.push(position);
    reportFailure(
      app,
      seek(app, { position }).finally(() => this.#sent.shift()),
    );
    const isSkimming = isRepeat && Math.abs(position - last) >= SKIMMED_EVENTS;
    this.#seekAfter(FRAMES_BETWEEN_SEEKS[isSkimming ? "skimming" : "reading"], position);
  }

  /** It waits out the frames only while the reader goes on. */
  #seekAfter(frames: number, seen: number, stillFrames = 0): void {
    this.#seekFrame = requestAnimationFrame(() => {
      const now = this.#wanted ?? seen;
      if (frames <= 1 || stillFrames >= STILL_FRAMES) this.#seek(true);
      else this.#seekAfter(frames - 1, now, now === seen ? stillFrames + 1 : 0);
    });
  }

  /** A row that the reader folded opens again for a hit. */
  #forgetFold(seq: number): void {
    const { entries, unfolded } = this.state.getState();
    const row = entryFor(entries, seq)?.seq;
    this.state.setState({ unfolded: new Map([...unfolded].filter(([each]) => each !== row)) });
  }

  setUnfolded(seq: number, isUnfolded: boolean): void {
    this.state.setState(({ unfolded }) => ({ unfolded: new Map(unfolded).set(seq, isUnfolded) }));
  }

  /** Puts the playhead on a row, and inspects its event. The row stays where it is. */
  choose(entry: Entry): void {
    const app = this.#app;
    const { findings } = useFindings.of(app).getState();
    const chosen = findings.find(({ seq }) => entry.covers.includes(seq));
    if (chosen) useFindings.of(app).setState({ chosen });
    select(app, { kind: "event", id: String(entry.seq) });
    this.#scroller?.letGo();
    this.#moveTo(entry.position);
  }

  /** Moves the playhead to the next or the previous row, or from out of view to the one being read. */
  step(direction: 1 | -1): void {
    const state = this.state.getState();
    const current = currentEntry(state);
    const entry = current ? state.entries[state.entries.indexOf(current) + direction] : this.#scroller?.entryBeingRead;
    if (!entry) return;
    this.#scroller?.reveal(entry.seq);
    this.#moveTo(entry.position);
  }
}
