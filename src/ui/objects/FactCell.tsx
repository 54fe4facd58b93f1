import { memo, type ReactNode } from "react";
import { useProject, useWorld } from "../../app/session/workbench";
import { select, useIsSelected } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { formatAge } from "../../model";
import { beliefOf, describeBelief } from "../../world";
import { Really, useReality } from "../scenarios/truth/Really";
import { FreshnessRing, lifeLeft, lookOf } from "../widgets/FreshnessRing";
import { BeliefValue } from "../world/BeliefText";

/** One fact of a table: its freshness, its value and the time that it has left. `isTight` leaves true and false to the ring. */
export const FactCell = memo(function FactCell({
  factKey,
  isTight,
}: {
  factKey: string;
  isTight?: boolean;
}): ReactNode {
  const [app, project, world] = [useApp(), useProject(), useWorld()];
  const belief = beliefOf(project, world, factKey);
  const reality = useReality(factKey, belief);
  const look = lookOf(belief);
  const left = Number.isFinite(belief.expiresAt) ? `${formatAge(belief.expiresAt - world.clock)} left` : undefined;
  const words = `${factKey} is ${describeBelief(belief)}${left ? `, ${left}` : ""}`;
  return (
    <td data-fact-cell={factKey} data-look={look}>
      <button
        type="button"
        className="row fact-cell"
        title={words}
        aria-current={useIsSelected("fact", factKey)}
        onClick={() => select(app, { kind: "fact", id: factKey })}
      >
        <FreshnessRing look={look} life={lifeLeft(world, factKey, belief)} />
        <span className={isTight && ["true", "false", "unknown"].includes(look) ? "unseen" : "row"}>
          <BeliefValue belief={belief} />
        </span>
        {look === "stale" && <span className="muted small">stale</span>}
        {left && <span className="muted small">{left}</span>}
        {reality && reality.standing !== "right" && <Really {...reality} />}
      </button>
    </td>
  );
});
