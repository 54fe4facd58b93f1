import { Target } from "lucide-react";
import type { ReactNode } from "react";
import type { App } from "../../app/app";
import { setGoal } from "../../app/session/goal";
import { useProject, useWorld } from "../../app/session/workbench";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import {
  type Condition,
  containerOf,
  type FactCondition,
  type FactSpec,
  familyUsageOf,
  formatAge,
  formatCondition,
  type Instant,
  objectFamilyOf,
  specOf,
  summarizeValueBeside,
  type Value,
} from "../../model";
import { type Belief, beliefOf, type FactRecord, readRecord, type Share, sharesOf, staleAt } from "../../world";
import { RealityNote } from "../scenarios/truth/Really";
import { askForCondition } from "../widgets/ask-for-condition";
import { Button } from "../widgets/Button";
import { FreshnessRing, lifeLeft, lookOf } from "../widgets/FreshnessRing";
import { Menu, MenuItem } from "../widgets/Menu";
import { onDemand } from "../widgets/on-demand";
import { Properties } from "../widgets/Section";
import { Term } from "../widgets/Tip";
import { Age, describeAge, useDateDetail, When } from "../widgets/When";
import { formatPercent } from "../widgets/wording";
import { BeliefPlot } from "./BeliefPlot";
import { BeliefValue, DoubtBadge, isHeld } from "./BeliefText";
import { EventLink } from "./EventLink";
import { Dependants, EarlierPlans } from "./FactDependants";
import { Distribution, Sources } from "./FactEvidence";
import { FactRules } from "./FactRules";
import { StaleStretches } from "./StaleStretches";
import { useFactHistory } from "./use-fact-history";
import "./fact-inspector.css";

const FamilyInspector = onDemand(async () => (await import("./FamilyInspector")).FamilyInspector);
const RecordSections = onDemand(async () => (await import("./RecordSections")).RecordSections);

/** The last report need not be what was believed: a filter weighs it against all that came before. */
function explainStale(record: FactRecord, belief: Belief, now: Instant, isTimed: boolean): string {
  const since = record.reports.reduce(
    (last, report) => Math.max(last, staleAt(record.spec, report)),
    Number.NEGATIVE_INFINITY,
  );
  const before = readRecord(record, since - 1);
  const believed =
    isHeld(before) && before.value !== belief.value ? `, but the belief until then was ${nameValue(before.value)}` : "";
  const report = containerOf(belief.value) ? "" : ` The last report said ${nameValue(belief.value)}${believed}.`;
  const advice = "Stale is not false: a skill that needs it waits for a new report.";
  return `${isTimed ? `It went stale ${describeAge(since, now)}.` : "It is stale."}${report} ${advice}`;
}

function explain(spec: FactSpec, belief: Belief, shares: readonly Share[], now: Instant): string {
  if (belief.status === "unknown" && spec.kind === "flag")
    return "An effect could not work out its value. Unknown is not false: a skill that needs it must wait.";
  if (belief.status === "unknown")
    return "Nobody has reported it. Unknown is not false: a skill that needs it must wait.";
  if (shares.length === 0) return "Nothing has reported it, so it has its starting value.";
  const counted = shares.filter(({ standing }) => standing === "counted");
  const isGuesswork = spec.acceptsInference !== "trusted" && counted.every(({ report }) => report.kind === "inference");
  const doubt = isGuesswork
    ? "Only a guess supports it, so no skill may rely on it."
    : `It takes ${formatPercent(spec.minConfidence)} for a skill to rely on it.`;
  const sentences = [
    belief.conflict && (belief.status === "known" ? "Sources disagree, but one value leads." : "Sources disagree."),
    belief.status === "uncertain" && doubt,
    Number.isFinite(belief.expiresAt) && `Goes stale in ${formatAge(belief.expiresAt - now)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function GoalButton({ factKey: key, spec, belief }: { factKey: string; spec: FactSpec; belief: Belief }): ReactNode {
  const app = useApp();
  if (spec.kind === "scratch" || spec.type === "record" || containerOf(belief.value)) return null;
  const label = "Make this the goal";
  if (spec.type === "boolean" || typeof belief.value === "boolean") {
    return (
      <Button icon={Target} onClick={() => setGoal(app, [{ key, op: "is" }])}>
        {label}
      </Button>
    );
  }
  if (spec.values) {
    const goals = spec.values.map((value): Condition => ({ key, op: "==", value }));
    return (
      <Menu trigger={<Button icon={Target}>{label}</Button>}>
        {goals.map((goal) => (
          <MenuItem key={formatCondition(goal)} onSelect={() => setGoal(app, [goal])}>
            {formatCondition(goal)}
          </MenuItem>
        ))}
      </Menu>
    );
  }
  return (
    <Button
      icon={Target}
      onClick={() => askForGoal(app, { key, op: spec.type === "number" ? ">=" : "==", value: belief.value ?? 0 })}
    >
      {label}
    </Button>
  );
}

async function askForGoal(app: App, suggested: FactCondition): Promise<void> {
  const field = { label: "Condition", initial: formatCondition(suggested) };
  const goal = await askForCondition(app, { title: `Make ${suggested.key} the goal`, verb: "Set the goal" }, field);
  if (goal) await setGoal(app, [goal]);
}

const nameValue = (value: Value | undefined, other?: Value): string =>
  value === undefined ? "unknown" : summarizeValueBeside(value, other);

function Moment({ seq, at, now }: { seq: number; at: Instant; now: Instant }): ReactNode {
  return (
    <>
      <EventLink seq={seq}>
        <When at={at} seq={seq} />
      </EventLink>{" "}
      <span className="muted">
        <Age at={at} now={now} />
      </span>
    </>
  );
}

export function FactInspector({ factKey }: { factKey: string }): ReactNode {
  const project = useProject();
  const family = /[*{]/.test(factKey) ? objectFamilyOf(project, factKey) : undefined;
  const isFamily = family !== undefined || familyUsageOf(project).has(factKey);
  return isFamily ? <FamilyInspector pattern={family?.pattern ?? factKey} /> : <OneFactInspector factKey={factKey} />;
}

function OneFactInspector({ factKey }: { factKey: string }): ReactNode {
  const app = useApp();
  const project = useProject();
  const world = useWorld();
  const history = useFactHistory(factKey, world.position);
  const now = world.clock;
  const spec = specOf(project, factKey);
  const belief = beliefOf(project, world, factKey);
  const record = world.facts.get(factKey);
  const shares = record ? sharesOf(record, now) : [];
  const heard = shares[0]?.report;
  const change = history?.lastChange;
  const isTimed = useDateDetail() !== undefined;
  const isStale = belief.status === "stale";
  const standing = shares.find(({ report }) => report.value === belief.value)?.report;
  const isRecord = spec.type === "record" || (spec.type === "any" && containerOf(belief.value) !== undefined);
  const explanation =
    record && isStale ? explainStale(record, belief, now, isTimed) : explain(spec, belief, shares, now);
  const plot = history ? (
    <BeliefPlot factKey={factKey} stretches={history.stretches} />
  ) : (
    <p className="plot-waiting muted">Reading the log…</p>
  );
  return (
    <div className="scroll fact-inspector">
      <section className="section">
        <div className="fact-head">
          <FreshnessRing look={lookOf(belief)} life={lifeLeft(world, factKey, belief)} size={34} />
          <div className="grow">
            <h2>{factKey}</h2>
            {spec.description && <p className="muted small">{spec.description}</p>}
          </div>
          <div className="fact-verdict">
            <Term of="belief">
              <BeliefValue belief={belief} />
            </Term>
            <span className="row muted small">
              <DoubtBadge belief={belief} />
              {isHeld(belief) ? <Term of="confidence">{formatPercent(belief.confidence)} sure</Term> : null}
              {isStale && "last report"}
            </span>
          </div>
        </div>
        <RealityNote factKey={factKey} belief={belief} />
        <Distribution spec={spec} belief={belief} />
        {!isRecord && plot}
        {explanation && <p className="muted">{explanation}</p>}
      </section>
      {isRecord && standing && (
        <RecordSections factKey={factKey} report={standing} isStale={isStale} reports={history?.reports} />
      )}
      {isRecord && <section className="section">{plot}</section>}
      <Sources spec={spec} shares={shares} now={now} />
      <section className="section">
        <Properties
          rows={{
            "Last heard": heard ? <Moment seq={heard.seq} at={heard.at} now={now} /> : "no report is held",
            "Last changed": change ? (
              <>
                <Moment seq={change.seq} at={change.at} now={now} />
                {!isRecord && (
                  <div>
                    {nameValue(change.from, change.to)} → {nameValue(change.to, change.from)}
                  </div>
                )}
              </>
            ) : (
              history && "not since the start"
            ),
          }}
        />
        <div className="row wrap">
          {spec.kind !== "machine" && <Button onClick={() => showDialog(app, "inject")}>Report a value…</Button>}
          <GoalButton factKey={factKey} spec={spec} belief={belief} />
        </div>
      </section>
      <StaleStretches factKey={factKey} />
      <Dependants factKey={factKey} />
      {history && <EarlierPlans plans={history.plans} planCount={history.planCount} />}
      <FactRules factKey={factKey} spec={spec} />
    </div>
  );
}
