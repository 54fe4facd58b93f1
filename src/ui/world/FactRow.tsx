import { memo, type ReactNode } from "react";
import { inject } from "../../app/inject/inject";
import { BLANK_INJECTION } from "../../app/inject/injection";
import { useProject, useWorld } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select, useIsSelected } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { formatAge, specOf } from "../../model";
import { type Belief, beliefOf } from "../../world";
import { Really, useReality } from "../scenarios/truth/Really";
import { FreshnessRing, lifeLeft, lookOf } from "../widgets/FreshnessRing";
import { formatPercent } from "../widgets/wording";
import { BeliefValue, DoubtBadge, isHeld } from "./BeliefText";

function FactSwitch({ factKey, belief }: { factKey: string; belief: Belief }): ReactNode {
  const app = useApp();
  const isKnown = belief.status === "known";
  const isOn = isKnown && belief.value === true;
  return (
    <button
      type="button"
      role="switch"
      className="fact-switch"
      aria-label={factKey}
      aria-checked={isOn}
      data-undecided={isKnown ? undefined : ""}
      onClick={() => reportFailure(app, inject(app, { ...BLANK_INJECTION, subject: factKey, value: String(!isOn) }))}
    />
  );
}

export const FactRow = memo(({ factKey, isMember }: { factKey: string; isMember?: boolean }): ReactNode => {
  const app = useApp();
  const project = useProject();
  const world = useWorld();
  const isSelected = useIsSelected("fact", factKey);
  const belief = beliefOf(project, world, factKey);
  const { type, kind } = specOf(project, factKey);
  const reality = useReality(factKey, belief);
  const isBeside = reality !== undefined && reality.standing !== "right";
  const look = lookOf(belief);
  const hasSwitch =
    type === "boolean" || (kind === "flag" && type === "any" && typeof (belief.value ?? false) === "boolean");
  const expires = Number.isFinite(belief.expiresAt);
  // A column of 100% beside every plain flag would hide the figures that matter.
  const showsConfidence = isHeld(belief) && (belief.confidence < 1 || expires);
  return (
    <div
      className="list-row fact-row"
      data-fact-row={factKey}
      data-member={isMember || undefined}
      data-look={look}
      data-standing={reality?.standing}
      aria-current={isSelected}
    >
      <FreshnessRing look={look} life={lifeLeft(world, factKey, belief)} />
      <button
        type="button"
        className="fact-key truncate"
        title={factKey}
        onClick={() => select(app, { kind: "fact", id: factKey })}
      >
        {factKey}
      </button>
      {!isBeside && <DoubtBadge belief={belief} />}
      <BeliefValue belief={belief} />
      {reality && <Really {...reality} />}
      {/* The truth takes the room of the figures, which the inspector still gives. */}
      {!isBeside && (
        <span className="fact-confidence" data-term={showsConfidence ? "confidence" : undefined}>
          {showsConfidence && formatPercent(belief.confidence)}
        </span>
      )}
      <span className="fact-end">
        {expires && !isBeside && (
          <span data-term="freshness">
            {formatAge(belief.expiresAt - world.clock)}
            <span className="unseen"> left</span>
          </span>
        )}
        {hasSwitch && <FactSwitch factKey={factKey} belief={belief} />}
      </span>
    </div>
  );
});
