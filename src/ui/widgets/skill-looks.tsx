import {
  Check,
  CircleDashed,
  CirclePlay,
  CircleX,
  Ear,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  Navigation,
  SkipForward,
} from "lucide-react";
import type { ReactNode } from "react";
import type { SkillStatus } from "../../app/advice/skill-status";
import { Badge } from "./Badge";
import type { Tone } from "./tone";

export const SKILL_LOOKS: Record<SkillStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  next: { label: "next", tone: "accent", icon: Navigation },
  running: { label: "running", tone: "accent", icon: LoaderCircle },
  ready: { label: "ready", tone: "info", icon: CirclePlay },
  blocked: { label: "blocked", tone: "neutral", icon: Hourglass },
  done: { label: "done", tone: "good", icon: Check },
  partial: { label: "partly done", tone: "warn", icon: Check },
  failed: { label: "failed", tone: "bad", icon: CircleX },
  skipped: { label: "skipped", tone: "warn", icon: SkipForward },
  unannotated: { label: "no contract yet", tone: "neutral", icon: CircleDashed },
  "audit-only": { label: "audits only", tone: "neutral", icon: Ear },
};

export function SkillBadge({ status }: { status: SkillStatus }): ReactNode {
  const { label, tone, icon } = SKILL_LOOKS[status];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
