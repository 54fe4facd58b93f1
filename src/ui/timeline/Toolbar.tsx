import {
  Check,
  ChevronDown,
  ChevronUp,
  CircleHelp,
  FoldHorizontal,
  ListFilter,
  Maximize,
  UnfoldVertical,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { Popover } from "radix-ui";
import { memo, type ReactNode, useEffect, useRef } from "react";
import type { LaneKind } from "../../analysis";
import { perApp } from "../../app/app";
import { goToHit, setQuery, toggleKind, useTimeline } from "../../app/session/timeline";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { Button } from "../widgets/Button";
import { Menu, MenuItem, MenuLabel } from "../widgets/Menu";
import { onDemand } from "../widgets/on-demand";
import { Segmented } from "../widgets/Segmented";
import { plural } from "../widgets/wording";
import { movesOf, useSearchWanted, viewsOf } from "./commands";

const Legend = onDemand(async () => (await import("./Legend")).Legend);

const KINDS: Record<LaneKind, string> = {
  findings: "Findings and refusals",
  messages: "Messages and compactions",
  calls: "Tool calls and sub-agents",
  skills: "Skills",
  plans: "Plans",
  facts: "Facts",
  truth: "The truth, in a simulated run",
  triggers: "Triggers",
  "built-in": "Done, running and failure counts",
};

const buttonsOf = perApp(
  (app) =>
    [
      [ZoomOut, movesOf(app).s],
      [ZoomIn, movesOf(app).w],
      [Maximize, viewsOf(app).fit],
      [UnfoldVertical, viewsOf(app).size],
    ] as const,
);

function LaneFilter(): ReactNode {
  const app = useApp();
  const text = useTimeline(({ laneFilter }) => laneFilter);
  const hidden = useTimeline(({ hiddenKinds }) => hiddenKinds);
  return (
    <div className="row timeline-filter">
      <input
        className="input grow"
        aria-label="Filter lanes"
        placeholder="Filter lanes"
        value={text}
        onChange={(event) => useTimeline.of(app).setState({ laneFilter: event.target.value })}
      />
      <Menu trigger={<Button icon={ListFilter} tip="Kinds of lane" aria-pressed={hidden.length > 0} />}>
        <MenuLabel>Show</MenuLabel>
        {(Object.keys(KINDS) as LaneKind[]).map((kind) => (
          <MenuItem
            key={kind}
            icon={hidden.includes(kind) ? undefined : Check}
            hint={hidden.includes(kind) ? "hidden" : undefined}
            onSelect={() => toggleKind(app, kind)}
          >
            {KINDS[kind]}
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}

function EventSearch(): ReactNode {
  const app = useApp();
  const query = useTimeline((state) => state.query);
  const search = useTimeline((state) => state.search);
  const hit = useTimeline((state) => state.hit);
  const isAtHit = useBench(({ world }) => world.position === hit?.seq);
  const isWanted = useSearchWanted();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!isWanted) return;
    input.current?.select();
    input.current?.focus();
    useSearchWanted.of(app).setState(false, true);
  }, [isWanted]);
  const count = search?.count ?? 0;
  const found = isAtHit ? `${figure(hit?.number ?? 0)} of ${figure(count)}` : plural(count, "event");
  return (
    <>
      <input
        ref={input}
        type="search"
        className="input timeline-search"
        aria-label="Search events"
        placeholder="Search events"
        value={query}
        onChange={(event) => setQuery(app, event.target.value)}
        onKeyDown={({ key, shiftKey, nativeEvent }) => {
          if (key === "Enter" && query !== "" && !nativeEvent.isComposing)
            reportFailure(app, goToHit(app, shiftKey ? -1 : 1));
        }}
      />
      {query !== "" && (
        <>
          <Button
            icon={ChevronUp}
            tip="Previous match"
            shortcut="Shift+Enter"
            disabled={count === 0}
            onClick={() => goToHit(app, -1)}
          />
          <Button
            icon={ChevronDown}
            tip="Next match"
            shortcut="Enter"
            disabled={count === 0}
            onClick={() => goToHit(app, 1)}
          />
          <output className="muted small truncate figures" aria-label="Matches">
            {search?.isDone ? found : `${found} so far…`}
          </output>
        </>
      )}
    </>
  );
}

export const Toolbar = memo(function Toolbar(): ReactNode {
  const app = useApp();
  const isUntimed = useBench(({ session }) => session.isUntimed);
  const unit = useTimeline((state) => state.unit) ?? (isUntimed ? "steps" : "clock");
  const isFolded = useTimeline((state) => state.isFolded);
  const hasFolds = useTimeline(({ overview }) => Boolean(overview?.folds.length));
  return (
    <div className="bar timeline-bar">
      <LaneFilter />
      <EventSearch />
      <span className="grow" />
      {unit === "clock" && hasFolds && (
        <Button
          icon={FoldHorizontal}
          tip="Fold idle gaps"
          aria-pressed={isFolded}
          onClick={() => useTimeline.of(app).setState({ isFolded: !isFolded })}
        />
      )}
      {!isUntimed && (
        <Segmented
          label="Axis"
          value={unit}
          options={{ clock: "Clock", steps: "Steps" }}
          onChange={(chosen) => useTimeline.of(app).setState({ unit: chosen })}
        />
      )}
      {buttonsOf(app).map(([icon, { title, shortcut, run }]) => (
        <Button key={title} icon={icon} tip={title} shortcut={shortcut} onClick={run} />
      ))}
      <Popover.Root>
        <Popover.Trigger asChild>
          <Button icon={CircleHelp} tip="Legend" />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="popup timeline-legend"
            aria-label="Legend"
            side="top"
            align="end"
            sideOffset={4}
            collisionPadding={8}
          >
            <Legend />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
});
