import { type ReactNode, useMemo } from "react";
import type { Trial } from "../../app/simulation/simulation";
import { unexercisedSkills } from "../../simulation";
import { Links } from "../widgets/links";
import { Section } from "../widgets/Section";

const MOST_NAMED = 60;

export function Unexercised({ trials }: { trials: readonly Trial[] }): ReactNode {
  const names = useMemo(() => {
    const started = new Set<string>();
    for (const { results } of trials) for (const { skills } of results) for (const skill of skills) started.add(skill);
    return trials[0] && unexercisedSkills(trials[0].project, started);
  }, [trials]);
  return (
    names && (
      <Section title="Skills not exercised">
        <p>
          {names.length === 0 && <span className="muted">Every skill was started in at least one run.</span>}
          <Links kind="skill" ids={names} most={MOST_NAMED} />
        </p>
      </Section>
    )
  );
}
