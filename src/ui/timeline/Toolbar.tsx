import { Check, CircleHelp, FoldHorizontal, ListFilter, Maximize, UnfoldVertical, ZoomIn, ZoomOut } from "lucide-react";
import { Popover } from "radix-ui";
import { memo, type ReactNode } from "react";
import type { LaneKind } from "../../analysis";
import { perApp } from "../../app/app";
import { toggleKind, useTimeline } from "../../app/session/timeline";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { Menu, MenuItem, MenuLabel } from "../widgets/Menu";
import { onDemand } from "../widgets/on-demand";
import { Segmented } from "../widgets/Segmented";
import { movesOf, useIsConversationShown, viewsOf } from "./commands";
import { EventSearch } from "./EventSearch";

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

export const Toolbar = memo(function Toolbar(): ReactNode {
  const app = useApp();
  const isUntimed = useBench(({ session }) => session.isUntimed);
  const unit = useTimeline((state) => state.unit) ?? (isUntimed ? "steps" : "clock");
  const isConversationShown = useIsConversationShown();
  const isFolded = useTimeline((state) => state.isFolded);
  const hasFolds = useTimeline(({ overview }) => Boolean(overview?.folds.length));
  return (
    <div className="bar timeline-bar">
      <LaneFilter />
      {!isConversationShown && <EventSearch />}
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
