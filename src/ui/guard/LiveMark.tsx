import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import { useGuarded } from "../../app/guard/guarded";
import { openGuarded } from "../../app/guard/guarded-sessions";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { Button } from "../widgets/Button";
import "./guard.css";

/** Says in every workspace that an agent is at work, and leads to the latest. */
export function LiveMark(): ReactNode {
  const app = useApp();
  const live = useGuarded(({ listing }) => listing)?.sessions.filter(({ isLive }) => isLive) ?? [];
  const [latest] = live;
  if (!latest) return null;
  const label = `${plural(live.length, "agent")} live`;
  return (
    <Button
      look="quiet"
      className="live-mark"
      icon={Radio}
      aria-label={label}
      tip={`${label}. Watch “${latest.title}”`}
      onClick={() => openGuarded(app, latest)}
    >
      <span>
        {live.length} <span className="wide-only">{live.length === 1 ? "agent" : "agents"} live</span>
      </span>
    </Button>
  );
}
