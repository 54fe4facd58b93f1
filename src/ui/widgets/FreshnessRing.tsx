import { memo, type ReactNode } from "react";
import type { Belief, World } from "../../world";
import type { Tone } from "./tone";

export type FactLook = "true" | "false" | "value" | "uncertain" | "conflict" | "stale" | "unknown";

/** How a belief is drawn everywhere. Each look differs in shape or words, not in colour alone. */
export function lookOf({ status, value, conflict }: Belief): FactLook {
  if (status === "stale" || status === "unknown") return status;
  if (conflict) return "conflict";
  if (status === "uncertain") return status;
  return typeof value === "boolean" ? `${value}` : "value";
}

export const FACT_TONES: Record<FactLook, Tone> = {
  true: "good",
  value: "info",
  false: "neutral",
  uncertain: "warn",
  conflict: "conflict",
  stale: "neutral",
  unknown: "neutral",
};

/** The share of its lifetime that a belief has left; undefined if it does not expire. */
export function lifeLeft(world: World, key: string, { expiresAt }: Belief): number | undefined {
  if (!Number.isFinite(expiresAt)) return undefined;
  const heardAt = (world.facts.get(key)?.reports ?? []).reduce(
    (last, { at }) => Math.max(last, at),
    Number.NEGATIVE_INFINITY,
  );
  return Math.min(1, (expiresAt - world.clock) / (expiresAt - heardAt));
}

/** A ring that drains while a fact ages. A fact that lasts is a dot, a false one is hollow, a stale one struck out. */
export const FreshnessRing = memo(function FreshnessRing({
  look,
  life,
  size = 16,
}: {
  look: FactLook;
  life: number | undefined;
  size?: number;
}): ReactNode {
  const hasDot = look === "true" || look === "value";
  return (
    <svg
      className="ring"
      data-tone={FACT_TONES[look]}
      width={size}
      height={size}
      viewBox="0 0 20 20"
      aria-hidden="true"
    >
      {look === "unknown" ? (
        <circle
          cx="10"
          cy="10"
          r="8"
          strokeWidth="1.8"
          pathLength="16"
          strokeDasharray="1"
          style={{ stroke: "var(--edge)" }}
        />
      ) : (
        <circle className="ring-track" cx="10" cy="10" r="8" strokeWidth={life === undefined ? 1.8 : 3} />
      )}
      {life !== undefined && (
        <circle
          className="ring-fill"
          cx="10"
          cy="10"
          r="8"
          strokeWidth="3"
          pathLength="1"
          strokeDasharray={`${life} 1`}
        />
      )}
      {hasDot && <circle className="ring-dot" cx="10" cy="10" r={life === undefined ? 5 : 3.2} />}
      {look === "conflict" && <path d="M5 9a4 4 0 0 1 8 0zM7 11a4 4 0 0 0 8 0z" fill="var(--tone)" />}
      {look === "uncertain" && <path d="M6 10a4 4 0 0 1 8 0z" fill="var(--tone)" />}
      {look === "stale" && <path d="M4.5 4.5l11 11" stroke="var(--tone)" strokeWidth="1.8" />}
    </svg>
  );
});
