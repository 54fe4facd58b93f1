import {
  Bell,
  CircleDot,
  CornerDownRight,
  Flag,
  Hash,
  Hourglass,
  type LucideIcon,
  MessageSquare,
  Pin,
  Route,
  Search,
  Terminal,
  Zap,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Lane, LaneKind } from "../../analysis";
import { togglePin, useTimeline } from "../../app/session/timeline";
import { select, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { type TermId, termOf } from "../widgets/terms";

const ICONS: Record<LaneKind, LucideIcon> = {
  findings: Flag,
  messages: MessageSquare,
  calls: Terminal,
  skills: Zap,
  plans: Route,
  triggers: Bell,
  facts: CircleDot,
  truth: CornerDownRight,
  "built-in": Hash,
};

/** A lane that has a subject is named by the user, so only its kind can be a term. */
export function termOfLane({ kind, name, subject }: Lane): TermId | undefined {
  if (kind === "truth") return "hidden-world";
  if (kind === "triggers") return "trigger";
  return subject ? undefined : termOf(name);
}

/** Each event brings the same lanes as new objects. */
const isSameLane = (a: { lane: Lane }, b: { lane: Lane }): boolean => a.lane.id === b.lane.id;

export const LaneName = memo(function LaneName({ lane }: { lane: Lane }): ReactNode {
  const app = useApp();
  const { id, kind, name, subject } = lane;
  const isPinned = useTimeline(({ pinned }) => pinned.includes(id));
  const isSelected = useScreen(({ selection }) => selection?.kind === subject?.kind && selection?.id === name);
  const Icon = id === "matches" ? Search : id === "waits" ? Hourglass : ICONS[kind];
  const term = termOfLane(lane);
  const label = (
    <>
      <Icon />
      {kind === "truth" ? (
        <span className="muted" data-term={term}>
          really
        </span>
      ) : (
        <span className="truncate" data-term={term}>
          {name}
        </span>
      )}
    </>
  );
  return (
    <div className="lane-name" data-lane={id} data-selected={isSelected} title={name}>
      {subject ? (
        <button type="button" className="row grow" aria-label={`Lane of ${name}`} onClick={() => select(app, subject)}>
          {label}
        </button>
      ) : (
        <span className="row grow">{label}</span>
      )}
      {id !== "matches" && (
        <button
          type="button"
          className="lane-pin"
          aria-label={`Pin ${name}`}
          aria-pressed={isPinned}
          onClick={() => togglePin(app, lane)}
        >
          <Pin />
        </button>
      )}
    </div>
  );
}, isSameLane);
