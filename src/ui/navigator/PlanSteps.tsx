import { Eye, Hourglass, type LucideIcon, RefreshCw, TriangleAlert } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { useProject } from "../../app/session/workbench";
import { formatAge, formatNamedAction } from "../../model";
import type { PlanStep, Route } from "../../planner";
import { loggedCondition } from "../../world";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { Term } from "../widgets/Tip";
import type { TermId } from "../widgets/terms";
import type { Tone } from "../widgets/tone";
import { ActionLink } from "./ActionLink";
import { ConditionLinks } from "./ConditionLinks";

const PAGE = 25;
/** A longer plan is first shown as a plain list, so that it can be read through. */
const MOST_DETAILED = 10;

const MARKS: {
  field: "assumes" | "refreshes" | "atRisk";
  word: string;
  tone: Tone;
  icon: LucideIcon;
  term: TermId;
}[] = [
  {
    field: "assumes",
    word: "assumes",
    tone: "info",
    icon: Eye,
    term: "assumes",
  },
  {
    field: "refreshes",
    word: "refreshes",
    tone: "info",
    icon: RefreshCw,
    term: "refreshes",
  },
  {
    field: "atRisk",
    word: "at risk",
    tone: "warn",
    icon: TriangleAlert,
    term: "at-risk",
  },
];

export function StepMarks({ step }: { step: PlanStep }): ReactNode {
  return MARKS.filter(({ field }) => step[field].length > 0).map(({ field, word, tone, icon, term }) => (
    <p key={field} className="step-mark">
      <Badge tone={tone} icon={icon}>
        <Term of={term}>{word}</Term>
      </Badge>{" "}
      <ConditionLinks conditions={step[field]} />
    </p>
  ));
}

/** Completes "wait …". */
export function Awaited({ conditions }: { conditions: readonly string[] }): ReactNode {
  return conditions.map((text, index) => {
    const condition = loggedCondition(text);
    return (
      <Fragment key={text}>
        {index === 0 ? " until " : " and "}
        {condition.op === "stale" ? (
          <>
            <Link kind="fact" id={condition.key} /> is stale
          </>
        ) : (
          <ConditionLinks conditions={[text]} />
        )}
      </Fragment>
    );
  });
}

function WaitRow({ ms, awaits }: { ms: number; awaits: readonly string[] }): ReactNode {
  if (ms <= 0) return null;
  return (
    <li className="plan-wait">
      <span className="step-number">
        <Hourglass />
      </span>
      <p className="grow">
        <Term of="wait">wait</Term> {formatAge(ms)}
        <Awaited conditions={awaits} />
      </p>
    </li>
  );
}

interface PlanStepsProps {
  route: Route;
  /** Where a condition comes from that no step supplies, such as "true now". */
  originOf(condition: string): string;
  actionsFor?(step: PlanStep): ReactNode;
}

/** What a step needs, where that comes from, and what it supplies to whom. */
function StepLinks({ route: { steps }, originOf, index }: PlanStepsProps & { index: number }): ReactNode {
  const project = useProject();
  const { needs, supplies } = steps[index] as PlanStep;
  const nameOf = (at: number): string => {
    const step = steps[at];
    return step ? `${at + 1}. ${formatNamedAction(project, step)}` : "the goal";
  };
  const sourceOf = ({ condition, from }: PlanStep["needs"][number]): string =>
    from < 0 ? `, ${originOf(condition)}` : from === index ? ", after the wait" : ` from ${nameOf(from)}`;
  const supplied = supplies.filter(({ to }) => to !== index);
  return (
    <>
      {[...new Set(needs.map(sourceOf))].map((source) => (
        <p key={source} className="muted">
          needs{" "}
          <ConditionLinks
            conditions={needs.filter((need) => sourceOf(need) === source).map((need) => need.condition)}
          />
          {source}
        </p>
      ))}
      {[...new Set(supplied.map(({ condition }) => condition))].map((condition) => (
        <p key={condition} className="muted">
          supplies <ConditionLinks conditions={[condition]} /> to{" "}
          {supplied.flatMap((supply) => (supply.condition === condition ? nameOf(supply.to) : [])).join(", ")}
        </p>
      ))}
    </>
  );
}

/** The steps and waits of a plan, in order. */
export function PlanSteps({ route, originOf, actionsFor }: PlanStepsProps): ReactNode {
  const { steps } = route;
  const [count, setCount] = useState(PAGE);
  const [wantsLinks, setWantsLinks] = useState(false);
  const isLong = steps.length > MOST_DETAILED;
  const numbered = steps.slice(0, count).map((step, index) => ({ step, number: index + 1 }));
  return (
    <>
      {isLong && (
        <label className="row muted">
          <input type="checkbox" checked={wantsLinks} onChange={({ target }) => setWantsLinks(target.checked)} />
          Show what each step needs and supplies
        </label>
      )}
      <ol className="plan-steps" aria-label="Steps of the plan" data-brief={isLong && !wantsLinks}>
        {numbered.map(({ step, number }) => (
          <Fragment key={number}>
            <WaitRow ms={step.waitMs} awaits={step.awaits} />
            <li>
              <span className="step-number">{number}</span>
              <div className="grow">
                <div className="row">
                  <span className="grow">
                    <ActionLink action={step} />
                  </span>
                  <span className="muted small" data-term="cost">
                    cost {step.cost}
                  </span>
                  {actionsFor?.(step)}
                </div>
                {(wantsLinks || !isLong) && <StepLinks route={route} originOf={originOf} index={number - 1} />}
                <StepMarks step={step} />
              </div>
            </li>
          </Fragment>
        ))}
        {count >= steps.length && <WaitRow ms={route.finalWaitMs} awaits={route.finalAwaits} />}
      </ol>
      {count < steps.length && (
        <Button onClick={() => setCount(count + 4 * PAGE)}>Show more ({steps.length - count} left)</Button>
      )}
    </>
  );
}
