import type { ReactNode } from "react";
import type { App } from "../../app/app";
import { useProject, useWorld } from "../../app/session/workbench";
import { showPanel } from "../../app/shell/workspaces";
import { useApp } from "../../app/use-app";
import { familyUsageOf, keysOf, labelOf, matchesPattern, objectFamilyOf, plural, usageOf } from "../../model";
import {
  describeInvalidation,
  type FactHistory,
  goalOf,
  livePlan,
  loggedCondition,
  planNeeds,
  type RestingPlan,
  truthOf,
} from "../../world";
import { Link, Links } from "../widgets/links";
import { Properties, Section } from "../widgets/Section";
import { TruthMark } from "../widgets/TruthMark";
import { When } from "../widgets/When";

const MOST_NAMES = 30;

function skillLinks(names: readonly string[]): ReactNode {
  if (names.length === 0) return undefined;
  return <Links kind="skill" ids={names} most={MOST_NAMES} />;
}

function tabLink(app: App, panel: string, names: readonly string[]): ReactNode {
  if (names.length === 0) return undefined;
  return (
    <button type="button" className="link" onClick={() => showPanel(app, panel)}>
      {names.join(", ")}
    </button>
  );
}

export function Dependants({ factKey }: { factKey: string }): ReactNode {
  const app = useApp();
  const project = useProject();
  const world = useWorld();
  const family = objectFamilyOf(project, factKey);
  const families = [...familyUsageOf(project)].filter(
    ([pattern]) => matchesPattern(pattern, factKey) && (!family || objectFamilyOf(project, pattern) === family),
  );
  // Whoever names one object's fact depends on the family too.
  const isWithin = (key: string): boolean => family?.pattern === factKey && objectFamilyOf(project, key) === family;
  const members = family ? [...usageOf(project), ...familyUsageOf(project)].filter(([key]) => isWithin(key)) : [];
  const usages = [usageOf(project).get(factKey), ...[...families, ...members].map(([, usage]) => usage)];
  const users = (role: "madeBy" | "observedBy" | "neededBy" | "triggers" | "machines"): string[] => [
    ...new Set(usages.flatMap((usage) => usage?.[role] ?? [])),
  ];
  const patterns = (family ? [family.pattern] : families.map(([pattern]) => pattern)).filter(
    (pattern) => pattern !== factKey,
  );
  const ensuring = [...project.skills.values()].flatMap(({ name, ensures, lets }) =>
    keysOf(ensures, lets).some((key) => matchesPattern(key, factKey)) ? name : [],
  );
  const plan = livePlan(world);
  const [planWants, goalWants] = [planNeeds(world), goalOf(project, world)].map((conditions) =>
    [
      ...new Set(
        conditions
          .filter((condition) => keysOf([condition]).some((key) => key === factKey || isWithin(key)))
          .map(labelOf),
      ),
    ].join(", "),
  );
  const rows = {
    Family: patterns.length > 0 ? <Links kind="fact" ids={patterns} /> : undefined,
    "Made by": skillLinks(users("madeBy")),
    "Sensed by": skillLinks(users("observedBy")),
    "Needed by": skillLinks(users("neededBy")),
    "Read after a call by": skillLinks(ensuring),
    Triggers: tabLink(app, "triggers", users("triggers")),
    Machines: tabLink(app, "machines", project.facts.get(factKey)?.kind === "machine" ? [factKey] : users("machines")),
    "The goal": goalWants ? `needs ${goalWants}` : undefined,
    "Current plan":
      plan && planWants ? (
        <Link kind="event" id={String(plan.seq)}>
          rests on {planWants}
        </Link>
      ) : undefined,
  };
  return (
    <Section title="Who makes it, who needs it">
      {Object.values(rows).some(Boolean) ? (
        <Properties rows={rows} />
      ) : (
        <p className="muted">No skill, trigger or machine mentions it.</p>
      )}
    </Section>
  );
}

function EarlierPlan({ plan }: { plan: RestingPlan }): ReactNode {
  const project = useProject();
  const world = useWorld();
  // Time alone may have ended the plan since the last event, which the log cannot know yet.
  const cause = plan.dropped?.invalidation ?? (world.plan?.seq === plan.seq ? world.plan.invalidation : undefined);
  return (
    <li className="earlier-plan">
      <p>
        <Link kind="event" id={String(plan.seq)}>
          Plan of <When at={plan.at} seq={plan.seq} />
        </Link>
        {cause && <span className="muted">, dropped because {describeInvalidation(cause)}</span>}
      </p>
      {plan.needs.map(({ condition, step, skill }) => (
        <p key={`${step} ${condition}`} className="row">
          <TruthMark truth={truthOf(project, world, loggedCondition(condition))} />
          <span>
            {skill === undefined ? (
              "The goal"
            ) : (
              <>
                Step {step}, <Link kind="skill" id={skill} />,
              </>
            )}{" "}
            needed <code>{labelOf(loggedCondition(condition))}</code>
          </span>
        </p>
      ))}
    </li>
  );
}

/** When a fact is revised or expires, these are the decisions that were made on the old belief. */
export function EarlierPlans({ plans, planCount }: Pick<FactHistory, "plans" | "planCount">): ReactNode {
  const current = livePlan(useWorld())?.seq;
  const earlier = plans.filter(({ seq }) => seq !== current);
  if (earlier.length === 0) return null;
  return (
    <Section title="Earlier plans that rested on it" aside={<span className="muted small">marked as it is now</span>}>
      <ul className="stack" aria-label="Earlier plans">
        {earlier.map((plan) => (
          <EarlierPlan key={plan.seq} plan={plan} />
        ))}
      </ul>
      {planCount > plans.length && <p className="muted">and {plural(planCount - plans.length, "older plan")}</p>}
    </Section>
  );
}
