import {
  byCodePoint,
  dataOf,
  formatInstant,
  formatNamedAction,
  formatValue,
  keysOf,
  labelOf,
  type Project,
  plural,
  specOf,
  usageOf,
  type Value,
} from "../model";
import {
  activeStates,
  type Belief,
  beliefOf,
  describeMachineCycle,
  describeReasons,
  describeRejection,
  excerptOf,
  goalOf,
  type Note,
} from "../world";
import {
  type Answer,
  diagnosticJson,
  diagnosticLines,
  isError,
  LazyRecord,
  paragraphs,
  section,
  table,
} from "./output";
import type { Situation } from "./situation";

interface FactLine extends Pick<Belief, "confidence" | "status" | "freshness" | "conflict"> {
  value: Value | null;
  distribution: Record<string, number> | null;
}

function listKeys({ project, world }: Situation): string[] {
  const named = new Set([
    ...usageOf(project).keys(),
    ...keysOf(goalOf(project, world)).filter((key) => !key.includes("*")),
  ]);
  return [...world.facts.keys(), ...[...named].filter((key) => !world.facts.has(key))].sort(byCodePoint);
}

function factLine({ project, world }: Situation, key: string): FactLine {
  const { value = null, confidence, status, freshness, conflict, distribution } = beliefOf(project, world, key);
  const byValue = distribution
    ? Object.fromEntries(distribution.map((share, index) => [specOf(project, key).values?.[index], share]))
    : null;
  return { value, confidence, status, freshness, conflict, distribution: byValue };
}

const LONGEST_VALUE = 200;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function factRow(key: string, { value, status, confidence, freshness, conflict, distribution }: FactLine): string[] {
  if (value === null) return [key, "-", status];
  const rivals = Object.entries(distribution ?? {})
    .filter(([other, share]) => other !== String(value) && share >= 0.005)
    .sort(([, a], [, b]) => b - a)
    .map(([other, share]) => `${other} ${percent(share)}`);
  const standing = conflict ? `${status}, in conflict` : status;
  return [
    key,
    excerptOf(formatValue(value), LONGEST_VALUE),
    standing,
    percent(confidence),
    percent(freshness),
    rivals.join(", "),
  ];
}

function remarkOn(project: Project, note: Note): string[] {
  if (note.kind === "rejected") return [`event ${note.seq}: refused, ${describeRejection(note)} [${note.reason}]`];
  if (note.kind === "violation")
    return [`event ${note.seq}: ${formatNamedAction(project, note)} ran although it ${describeReasons(note.reasons)}`];
  return note.kind === "cycle" ? [`event ${note.seq}: ${describeMachineCycle(note)}`] : [];
}

export function state(situation: Situation): Answer {
  const { project, world, notes, diagnostics, used } = situation;
  const ofEpisode = used && used.episodes > 1 ? ` of episode ${used.episode} of ${used.episodes}` : "";
  const keys = listKeys(situation);
  const firings = notes.filter((note) => note.kind === "fired");
  const json = {
    facts: new LazyRecord(keys, (key) => {
      const fact = factLine(situation, key);
      return { ...fact, value: fact.value && dataOf(specOf(project, key), fact.value) };
    }),
    active_states: activeStates(world),
    completed_skills: [...world.completed.keys()].sort(byCodePoint),
    blocked_by: [...world.blocked.keys()].sort(byCodePoint),
    rejected: notes
      .filter((note) => note.kind === "rejected")
      .map((note) => ({ seq: note.seq, reason: note.reason, message: describeRejection(note) })),
    fired: firings.map(({ trigger, at }) => ({ trigger, at })),
    diagnostics: diagnostics.map(diagnosticJson),
  };
  const lines = (): string[] =>
    paragraphs(
      [`After ${plural(world.position, "event")}${ofEpisode}, at ${formatInstant(world.clock)}`],
      keys.length > 0
        ? table([
            ["FACT", "VALUE", "STATUS", "SURE", "FRESH", "OR ELSE"],
            ...keys.map((key) => factRow(key, factLine(situation, key))),
          ])
        : [],
      section("Goal", goalOf(project, world).map(labelOf)),
      section("Completed", json.completed_skills),
      section("Failed and blocked", json.blocked_by),
      section(
        "Triggers fired",
        table(firings.map(({ at, trigger, wake }) => [formatInstant(at), trigger, `woke ${wake}`])),
      ),
      section(
        "Against the rules",
        notes.flatMap((note) => remarkOn(project, note)),
      ),
      diagnosticLines(diagnostics),
    );
  return { isFinding: diagnostics.some(isError), json, lines };
}
