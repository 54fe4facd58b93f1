import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Lane } from "../../analysis";
import type { App } from "../../app/app";
import { useFindings } from "../../app/session/findings";
import { followLog, useTimeline } from "../../app/session/timeline";
import { useBench } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { onDemand } from "../widgets/on-demand";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";
import { formatPercent } from "../widgets/wording";
import { AXIS_HEIGHT, LANE_HEIGHT } from "./brush";
import { movesOf } from "./commands";
import { listenToGestures } from "./gestures";
import type { Hovered } from "./Hover";
import { LaneName } from "./LaneName";
import { type Layout, Surface } from "./surface";
import { Toolbar } from "./Toolbar";
import "./timeline.css";

const Hover = onDemand(async () => (await import("./Hover")).Hover);

const MATCHES: Lane = { id: "matches", kind: "messages", name: "Matches" };
const FINDINGS: Lane[] = [
  { id: "findings", kind: "findings", name: "Findings" },
  { id: "chain", kind: "findings", name: "How it came about" },
];
const LEAST_SCROLLED_LANES = 2;

/** Pinned lanes come first whatever the filter, and stay put as far as there is room. */
function useLayout(height: number): Layout {
  const logged = useTimeline(({ overview }) => overview?.lanes);
  const pinned = useTimeline((state) => state.pinned);
  const hiddenKinds = useTimeline((state) => state.hiddenKinds);
  const text = useTimeline(({ laneFilter }) => laneFilter.trim().toLowerCase());
  const isSearching = useTimeline(({ query }) => query !== "");
  const hasFindings = useFindings(({ findingCount }) => findingCount > 0);
  const room = Math.max(0, Math.floor((height - AXIS_HEIGHT) / LANE_HEIGHT) - LEAST_SCROLLED_LANES);
  return useMemo(() => {
    const lanes = [...(hasFindings ? FINDINGS : []), ...(logged ?? [])];
    const first = [
      ...(isSearching ? [MATCHES] : []),
      ...pinned.flatMap((id) => lanes.find((lane) => lane.id === id) ?? []),
    ];
    const rest = lanes.filter(
      ({ id, kind, name }) => !pinned.includes(id) && !hiddenKinds.includes(kind) && name.toLowerCase().includes(text),
    );
    return { fixed: first.slice(0, room), scrolled: [...first.slice(room), ...rest] };
  }, [logged, pinned, hiddenKinds, text, isSearching, hasFindings, room]);
}

function moveByKey(app: App, event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || !Object.hasOwn(movesOf(app), key.toLowerCase())) return;
  event.preventDefault();
  movesOf(app)[key.toLowerCase() as keyof ReturnType<typeof movesOf>].run();
}

function NoLanes(): ReactNode {
  const count = useTimeline(({ overview }) => overview?.lanes.length);
  if (count === undefined) return <Empty>Reading the session…</Empty>;
  if (count > 0) return <Empty>No lane passes the filter. Clear it, or show more kinds of lane.</Empty>;
  return <Empty>Nothing has happened yet. Step the agent, inject an event, or drop a recording on the page.</Empty>;
}

export default function Timeline(): ReactNode {
  const app = useApp();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [surface, setSurface] = useState<Surface>();
  const [height, setHeight] = useState(0);
  const [hovered, setHovered] = useState<Hovered>();
  const sessionId = useBench(({ session }) => session.id);
  const share = useTimeline(({ overview }) => overview?.share ?? 1);
  const selectedId = useScreen(({ selection }) => selection && `${selection.kind}:${selection.id}`);
  const layout = useLayout(height);
  const { fixed, scrolled } = layout;
  const laneCount = fixed.length + scrolled.length;
  const revealed = useMemo(() => scrolled.findIndex(({ id }) => id === selectedId), [scrolled, selectedId]);

  useEffect(() => followLog(app), []);
  // What was under the pointer belongs to the session before.
  useEffect(() => setHovered(undefined), [sessionId]);
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const [made, gestures] = [new Surface(app, element), new AbortController()];
    const resizes = new ResizeObserver(() => setHeight(element.clientHeight));
    resizes.observe(element);
    listenToGestures(app, element, made, setHovered, gestures.signal);
    setSurface(made);
    return () => {
      resizes.disconnect();
      gestures.abort();
      made.dispose();
    };
  }, []);
  useEffect(() => surface?.arrange(layout), [surface, layout]);

  return (
    <div className="pane timeline">
      <Toolbar />
      <section
        className="pane timeline-lanes"
        aria-label="Timeline lanes"
        onKeyDown={(event) => moveByKey(app, event)}
        onScrollCapture={({ target }) => surface?.scroll((target as Element).scrollTop)}
      >
        <p className="timeline-corner muted small" style={{ height: AXIS_HEIGHT }}>
          {share < 1 ? `Reading… ${formatPercent(share)}` : plural(laneCount, "lane")}
        </p>
        {fixed.length > 0 && (
          <ul className="timeline-pinned" aria-label="Pinned lanes">
            {fixed.map((lane) => (
              <li key={lane.id} style={{ height: LANE_HEIGHT }}>
                <LaneName lane={lane} />
              </li>
            ))}
          </ul>
        )}
        <VirtualList label="Lanes" count={scrolled.length} rowHeight={LANE_HEIGHT} revealed={revealed}>
          {(index) => <LaneName lane={scrolled[index] as Lane} />}
        </VirtualList>
        <canvas ref={canvas} tabIndex={0} aria-label="Timeline. W and S zoom, A and D pan." />
        {laneCount === 0 && <NoLanes />}
      </section>
      {hovered && <Hover hovered={hovered} />}
    </div>
  );
}
