import { ArrowRight, Ban, CircleAlert, CirclePlay, Hourglass, Info, type LucideIcon, Route, Zap } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { type Forecast, forecastOf, type Injection, injectedEvent } from "../../app/inject/injection";
import { listedKeys, projectSignals } from "../../app/session/fact-list";
import { actingForks, isInPast, useBench, useProject, useWorld } from "../../app/session/workbench";
import { familyUsageOf, isBuiltInKey, matchesPattern, nearestName, type Parsed, specOf, usageOf } from "../../model";
import {
  type Belief,
  describeInvalidation,
  describeMachineCycle,
  describeRejection,
  type Mark,
  type Note,
} from "../../world";
import { Glossed } from "../widgets/Glossed";
import type { Tone } from "../widgets/tone";
import { formatPercent } from "../widgets/wording";
import { BeliefValue, DoubtBadge, isHeld } from "./BeliefText";
import "./inject.css";

const MOST_NAMES = 4;

/** What sending would do to the world at the playhead, or why this is no event at all. */
export function useForecast(injection: Parsed<Injection>): Parsed<Forecast> {
  const project = useProject();
  const world = useWorld();
  return useMemo(() => {
    const event = injection.ok ? injectedEvent(project, injection.value, world.clock) : injection;
    return event.ok ? { ok: true, value: forecastOf(project, world, event.value) } : event;
  }, [project, world, injection]);
}

function Outcome({ tone, icon: Icon, children }: { tone: Tone; icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <li className="outcome" data-tone={tone}>
      <Icon className="toned" />
      <span>{children}</span>
    </li>
  );
}

function NoteOutcome({ note }: { note: Note }): ReactNode {
  const show = (tone: Tone, icon: LucideIcon, say: (mark: Mark) => string): ReactNode => (
    <Outcome tone={tone} icon={icon}>
      <Glossed isAlone>{say}</Glossed>
    </Outcome>
  );
  if (note.kind === "rejected") return show("bad", Ban, (mark) => `Would be refused: ${describeRejection(note, mark)}`);
  if (note.kind === "fired") return show("accent", Zap, () => `${note.trigger} fires and wakes ${note.wake}`);
  if (note.kind === "goal-popped") return show("good", Route, () => `The goal that ${note.trigger} set is reached`);
  if (note.kind === "plan-invalidated")
    return show("warn", Route, (mark) => `The plan is dropped: ${describeInvalidation(note.invalidation, mark)}`);
  return note.kind === "cycle" && show("bad", CircleAlert, () => describeMachineCycle(note));
}

function BeliefSummary({ belief }: { belief: Belief }): ReactNode {
  return (
    <>
      <BeliefValue belief={belief} />
      {isHeld(belief) && belief.confidence < 1 && <span className="muted">{formatPercent(belief.confidence)}</span>}
    </>
  );
}

/** Any key is accepted as a flag and any signal is logged, so a slip of the finger would otherwise pass unnoticed. */
function Stranger({ type, subject }: Injection): ReactNode {
  const project = useProject();
  const facts = useBench(({ world }) => world.facts);
  const text = useMemo(() => {
    const isSignal = type === "signal";
    const isMentioned =
      usageOf(project).has(subject) ||
      isBuiltInKey(subject) ||
      [...familyUsageOf(project).keys()].some((pattern) => matchesPattern(pattern, subject));
    if (!isSignal && (isMentioned || specOf(project, subject).kind !== "flag")) return undefined;
    const names = isSignal ? projectSignals(project) : listedKeys(project, facts);
    if (names.includes(subject)) return undefined;
    const near = nearestName(subject, names);
    const finding = isSignal ? `Nothing listens for ${subject}.` : `Nothing in the project mentions ${subject}.`;
    return near === undefined ? finding : `${finding} Did you mean ${near}?`;
  }, [project, facts, type, subject]);
  return (
    text && (
      <Outcome tone="warn" icon={CircleAlert}>
        {text}
      </Outcome>
    )
  );
}

function listNames(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES).join(", ");
  return names.length > MOST_NAMES ? `${shown} and ${names.length - MOST_NAMES} more` : shown;
}

function Outcomes({ changes, ready, blocked, notes }: Forecast): ReactNode {
  const isRefused = notes.some(({ kind }) => kind === "rejected");
  const distinct = new Map(notes.map((note) => [JSON.stringify(note), note]));
  return (
    <>
      {changes.map(({ key, before, after }) => (
        <li key={key} className="row wrap">
          <strong className="truncate">{key}</strong>
          <BeliefSummary belief={before} />
          <ArrowRight className="muted" role="img" aria-label="becomes" aria-hidden={false} />
          <BeliefSummary belief={after} />
          <DoubtBadge belief={after} />
        </li>
      ))}
      {ready.length > 0 && (
        <Outcome tone="good" icon={CirclePlay}>
          Becomes ready: {listNames(ready)}
        </Outcome>
      )}
      {blocked.length > 0 && (
        <Outcome tone="warn" icon={Hourglass}>
          Becomes blocked: {listNames(blocked)}
        </Outcome>
      )}
      {[...distinct].map(([id, note]) => (
        <NoteOutcome key={id} note={note} />
      ))}
      {(isRefused || changes.length + notes.length === 0) && (
        <Outcome tone="neutral" icon={Info}>
          If sent, it stays in the log and changes nothing.
        </Outcome>
      )}
    </>
  );
}

export function InjectPreview({
  injection,
  forecast,
}: {
  injection: Parsed<Injection>;
  forecast: Parsed<Forecast>;
}): ReactNode {
  const isPast = useBench(isInPast);
  const forks = useBench(actingForks);
  return (
    <ul className="inject-preview" aria-label="Preview">
      {forecast.ok ? (
        <Outcomes {...forecast.value} />
      ) : (
        <Outcome tone="bad" icon={CircleAlert}>
          Cannot be sent: {forecast.problem}
        </Outcome>
      )}
      {forecast.ok && injection.ok && <Stranger {...injection.value} />}
      {forecast.ok && forks && (
        <Outcome tone="neutral" icon={Info}>
          {isPast ? "You are in the past" : "This session is read-only"}, so this makes a fork.
        </Outcome>
      )}
    </ul>
  );
}
