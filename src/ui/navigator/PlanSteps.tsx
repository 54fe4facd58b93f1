import { Eye, type LucideIcon, RefreshCw, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PlanStep, Route } from "../../planner";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { Term } from "../widgets/Tip";
import type { TermId } from "../widgets/terms";
import type { Tone } from "../widgets/tone";
import { ConditionLinks } from "./ConditionLinks";

const PAGE = 25;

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

interface PlanStepsProps {
  route: Route;
  /** Where a condition comes from that no step supplies, such as "true now". */
  originOf(condition: string): string;
  actionsFor?(step: PlanStep): ReactNode;
}

/** Each step with what it needs, where that comes from, and what it supplies to whom. */
export function PlanSteps({ route: { steps }, originOf, actionsFor }: PlanStepsProps): ReactNode {
  const [count, setCount] = useState(PAGE);
  const nameOf = (index: number): string =>
    index < steps.length ? `${index + 1}. ${steps[index]?.skill}` : "the goal";
  const numbered = steps.slice(0, count).map((step, index) => ({ step, number: index + 1 }));
  return (
    <>
      <ol className="plan-steps" aria-label="Steps of the plan">
        {numbered.map(({ step, number }) => (
          <li key={number}>
            <span className="step-number">{number}</span>
            <div className="grow">
              <div className="row">
                <span className="grow">
                  <Link kind="skill" id={step.skill} />
                </span>
                <span className="muted small" data-term="cost">
                  cost {step.cost}
                </span>
                {actionsFor?.(step)}
              </div>
              {step.needs.map(({ condition, from }) => (
                <p key={condition} className="muted">
                  needs <ConditionLinks conditions={[condition]} />
                  {from < 0 ? `, ${originOf(condition)}` : ` from ${nameOf(from)}`}
                </p>
              ))}
              {step.supplies.map(({ condition, to }) => (
                <p key={`${to} ${condition}`} className="muted">
                  supplies <ConditionLinks conditions={[condition]} /> to {nameOf(to)}
                </p>
              ))}
              <StepMarks step={step} />
            </div>
          </li>
        ))}
      </ol>
      {count < steps.length && (
        <Button onClick={() => setCount(count + 4 * PAGE)}>Show more ({steps.length - count} left)</Button>
      )}
    </>
  );
}
