import type { Lane, Piece } from "../../analysis";
import type { App } from "../../app/app";
import { useFindings } from "../../app/session/findings";
import { useTimeline } from "../../app/session/timeline";
import { currentBench, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useScreen } from "../../app/shell/screen";
import { specOf } from "../../model";
import { onThemeChange } from "../widgets/theme-change";
import { AXIS_HEIGHT, Brush, LANE_HEIGHT } from "./brush";
import { chainPieces, findingPieces, paintChain, paintThreads } from "./finding-pieces";
import { paintFolds, paintGrid, paintPlayhead } from "./paint-axis";
import { paintFact, paintMarks, paintMistakes } from "./paint-lanes";
import { currentAxis, playheadPlace, type Range, sessionRange, shownRange, useViewport } from "./viewport";

/** The lanes that stay at the top, and those that scroll beneath them. */
export interface Layout {
  fixed: readonly Lane[];
  scrolled: readonly Lane[];
}

export interface Spot {
  place: number;
  lane?: Lane;
  piece?: Piece;
}

/** Pieces for somewhat more than is in sight, so that a pan or zoom can be painted before the worker answers. */
interface Held extends Range {
  bucket: number;
  /** What they were made from. The first two fix what a place means. */
  sources: readonly unknown[];
  pieces: Map<string, Piece[]>;
}

const LEAST_BUCKET_PX = 3;
const SPARE_WIDTH = 0.5;
const SPARE_LANES = 4;
const REACH_PX = 6;

function currentSources(app: App): unknown[] {
  const { overview, search, isFolded } = useTimeline.of(app).getState();
  const axis = `${currentAxis(app).unit} ${isFolded}`;
  return [currentBench(app).session.id, axis, overview, search, useFindings.of(app).getState().findings];
}

/** Paints the timeline outside React, at most once a frame and only when something has changed. */
export class Surface {
  readonly #app: App;
  readonly #canvas: HTMLCanvasElement;
  readonly #stops: (() => void)[];
  #brush: Brush;
  #layout: Layout = { fixed: [], scrolled: [] };
  #scrollTop = 0;
  #size = { width: 0, height: 0 };
  #held: Held | undefined;
  #isAsking = false;
  #frame: number | undefined;

  constructor(app: App, canvas: HTMLCanvasElement) {
    this.#app = app;
    this.#canvas = canvas;
    this.#brush = new Brush(canvas);
    const resizes = new ResizeObserver(() => {
      this.#size = { width: canvas.clientWidth, height: canvas.clientHeight };
      this.#paint();
    });
    const restyle = (): void => {
      this.#brush = new Brush(canvas);
      this.#invalidate();
    };
    resizes.observe(canvas);
    document.fonts.addEventListener("loadingdone", restyle);
    this.#stops = [
      ...[useViewport.of(app), useTimeline.of(app), useWorkbench.of(app), useFindings.of(app), useScreen.of(app)].map(
        (store) => store.subscribe(this.#invalidate),
      ),
      () => resizes.disconnect(),
      onThemeChange(restyle),
      () => document.fonts.removeEventListener("loadingdone", restyle),
    ];
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#size = { width: 0, height: 0 };
  }

  arrange(layout: Layout): void {
    this.#layout = layout;
    this.#invalidate();
  }

  scroll(top: number): void {
    this.#scrollTop = top;
    this.#invalidate();
  }

  /** What is at a point of the canvas: the mark nearest to it, or the stretch under it. */
  spotAt(x: number, y: number): Spot {
    const brush = this.#brush;
    const place = brush.range.from + ((brush.range.to - brush.range.from) * x) / brush.width;
    const lane = this.#rows(0).findLast(({ top }) => y >= Math.max(top, AXIS_HEIGHT) && y < top + LANE_HEIGHT)?.lane;
    if (!lane) return { place };
    const pieces = this.#piecesOf(lane);
    if (lane.subject?.kind === "fact")
      return { place, lane, piece: pieces.findLast(({ from, to }) => from <= place && place <= to) };
    const distance = ({ from, to }: Piece): number => Math.max(0, brush.x(from) - x, x - brush.x(to));
    const near = pieces.filter((piece) => distance(piece) <= REACH_PX).reverse();
    return { place, lane, piece: near.sort((a, b) => distance(a) - distance(b))[0] };
  }

  readonly #invalidate = (): void => {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#paint();
    });
  };

  /** Fixed lanes come last, as they are painted over the others. */
  #rows(spare: number): { lane: Lane; top: number }[] {
    const { fixed, scrolled } = this.#layout;
    const origin = AXIS_HEIGHT + fixed.length * LANE_HEIGHT - this.#scrollTop;
    const first = Math.max(0, Math.floor(this.#scrollTop / LANE_HEIGHT) - spare);
    const last = Math.ceil((this.#size.height - origin) / LANE_HEIGHT) + spare;
    return [
      ...scrolled.slice(first, last).map((lane, index) => ({ lane, top: origin + (first + index) * LANE_HEIGHT })),
      ...fixed.map((lane, index) => ({ lane, top: AXIS_HEIGHT + index * LANE_HEIGHT })),
    ];
  }

  #piecesOf({ id }: Pick<Lane, "id">): Piece[] {
    if (id === "chain") return chainPieces(this.#app, useFindings.of(this.#app).getState().chosen);
    const { from, to } = this.#brush.range;
    return this.#held?.pieces.get(id)?.filter((piece) => piece.to >= from && piece.from <= to) ?? [];
  }

  /** Asks for new pieces unless those held will do, and says whether they will. */
  #refresh({ from, to }: Range): boolean {
    const bucket = 2 ** Math.ceil(Math.log2(((to - from) * LEAST_BUCKET_PX) / this.#size.width));
    const [held, sources, spare] = [this.#held, currentSources(this.#app), (to - from) * SPARE_WIDTH];
    const changedAt = sources.findIndex((source, index) => source !== held?.sources[index]);
    if (changedAt === 0 || changedAt === 1) this.#held = undefined;
    const isCovered = held?.bucket === bucket && held.from <= from - spare / 3 && held.to >= to + spare / 3;
    if (changedAt < 0 && isCovered && this.#rows(1).every(({ lane }) => held.pieces.has(lane.id))) return true;
    if (this.#isAsking) return false;
    this.#isAsking = true;
    const wanted = { from: from - spare, to: to + spare, bucket };
    const laneIds = this.#rows(SPARE_LANES).flatMap(({ lane: { id, subject } }) =>
      subject?.kind === "fact" && currentBench(this.#app).run ? [id, `mistakes:${subject.id}`] : [id],
    );
    const answer = this.#app.workers.timeline
      .pieces({ ...wanted, laneIds, axis: currentAxis(this.#app) })
      .finally(() => {
        this.#isAsking = false;
      });
    reportFailure(
      this.#app,
      answer.then((pieces) => {
        pieces.set("findings", findingPieces(this.#app, useFindings.of(this.#app).getState().findings, bucket));
        this.#held = { ...wanted, sources, pieces };
        this.#invalidate();
      }),
    );
    return false;
  }

  #paintLane(lane: Lane, top: number): void {
    const brush = this.#brush;
    const { selection } = useScreen.of(this.#app).getState();
    const pieces = this.#piecesOf(lane);
    if (lane.id === "chain")
      paintChain(brush, chainPieces(this.#app, useFindings.of(this.#app).getState().chosen), top);
    else if (lane.subject?.kind === "fact") {
      paintFact(brush, specOf(currentBench(this.#app).project, lane.subject.id), pieces, top);
      paintMistakes(brush, this.#piecesOf({ id: `mistakes:${lane.subject.id}` }), top, lane.kind === "truth");
      // After the end, it shows faintly what will be believed if nothing more is heard.
      brush.context.globalAlpha = 0.4;
      brush.box(brush.colours.surface, brush.nearX(sessionRange(this.#app).to), top, brush.width + 8, LANE_HEIGHT);
      brush.context.globalAlpha = 1;
    } else {
      paintMarks(brush, pieces, top);
      const chosen = selection?.kind === "event" && pieces.find(({ seq }) => String(seq) === selection.id);
      if (!chosen) return;
      const left = brush.nearX(chosen.from) - 2.5;
      const width = Math.max(brush.nearX(chosen.to) + 2.5 - left, 6);
      brush.stroke(brush.colours.accent, (path) => path.roundRect(left, top + 1, width, LANE_HEIGHT - 2, 4), [], 1.5);
    }
  }

  #paint(): void {
    const { width, height } = this.#size;
    if (width === 0 || height === 0) return;
    const [canvas, brush, axis, range] = [this.#canvas, this.#brush, currentAxis(this.#app), shownRange(this.#app)];
    const { context } = Object.assign(brush, { width, height, range });
    const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    const isBusy = String(!this.#refresh(range) || useTimeline.of(this.#app).getState().overview?.share !== 1);
    if (canvas.ariaBusy !== isBusy) canvas.ariaBusy = isBusy;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, { font: brush.font, textBaseline: "middle" });
    brush.box(brush.colours.surface, 0, 0, width, height);
    paintGrid(brush, axis);
    brush.writeText();
    paintThreads(
      brush,
      this.#layout.scrolled.some(({ id }) => id === "chain")
        ? chainPieces(this.#app, useFindings.of(this.#app).getState().chosen)
        : [],
    );

    const rows = this.#rows(0);
    const { length: fixedCount } = this.#layout.fixed;
    const scrolledTop = AXIS_HEIGHT + fixedCount * LANE_HEIGHT;
    context.save();
    context.beginPath();
    context.rect(0, scrolledTop, width, height);
    context.clip();
    for (const { lane, top } of rows.slice(0, rows.length - fixedCount)) this.#paintLane(lane, top);
    paintFolds(brush, axis);
    brush.writeText();
    context.restore();
    for (const { lane, top } of rows.slice(rows.length - fixedCount)) this.#paintLane(lane, top);
    if (fixedCount > 0) brush.box(brush.colours["line-strong"], 0, scrolledTop - 1, width, 1);
    brush.writeText();
    paintPlayhead(brush, playheadPlace(this.#app));
  }
}
