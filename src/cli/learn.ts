import {
  CallCounter,
  type CallSite,
  describeEvidence,
  describeException,
  describeHeld,
  describeInput,
  describeNoRules,
  describeOmissions,
  describeOrdering,
  editsForRules,
  groupLeftOut,
  type Learned,
  type LearnedRule,
  learnRules,
  skillNamesFor,
} from "../analysis/learning";
import { applyEdits, type RecordingFile, readProject } from "../formats";
import { type Diagnostic, figure } from "../model";
import { InputError } from "../node/input-error";
import { maskerOf } from "../world/redaction/secrets";
import { type Answer, paragraphs, section, table } from "./output";
import { findRecordings, noRecordingIn, recordingBatches } from "./recordings";
import { readingFor, type SensorOptions } from "./sensor-options";

interface Episode {
  number: number;
  files: readonly RecordingFile[];
}

type Mask = (text: string) => string;

const MOST_LISTED_EXCEPTIONS = 5;
const NO_PROJECT = readProject([]);

async function countCalls(
  locations: readonly string[],
  options: SensorOptions,
  diagnostics: Diagnostic[],
): Promise<CallCounter<Episode>> {
  const counter = new CallCounter<Episode>();
  let hasEvents = false;
  for (const recording of await findRecordings(locations)) {
    let open: Episode | undefined;
    const batches = recordingBatches(recording, readingFor(NO_PROJECT, options), diagnostics, "learn");
    for await (const { episode, events } of batches) {
      if (open?.number !== episode.number) {
        counter.endEpisode();
        open = { number: episode.number, files: recording.files };
      }
      counter.read(open, events);
      hasEvents ||= events.length > 0;
    }
  }
  counter.endEpisode();
  if (!hasEvents) throw noRecordingIn(locations);
  return counter;
}

const placeOf = ({ episode, raw }: CallSite<Episode>): { file: string; line: number | null; episode: number } => ({
  file: episode.files[raw?.file ?? 0]?.path ?? "",
  line: raw?.line ?? null,
  episode: episode.number,
});

function ruleJson(rule: LearnedRule<Episode>, mask: Mask): object {
  const { before, after, argument, held, broken, cases, heldCases, chance } = rule;
  const callJson = (site: CallSite<Episode>): object => ({ ...placeOf(site), text: mask(site.quote) });
  return {
    ...{ before, after, argument, held, broken, cases },
    held_cases: heldCases,
    chance: Number(chance.toFixed(3)),
    examples: rule.examples.map(callJson),
    exceptions: rule.exceptions.map((exception) => ({ ...callJson(exception), cause: exception.cause })),
  };
}

const andMore = (total: number, listed: number): string[] =>
  total > listed ? [`and ${figure(total - listed)} more`] : [];

function ruleLines(rule: LearnedRule<Episode>, rank: number, mask: Mask): string[] {
  const exceptions = rule.exceptions.slice(0, MOST_LISTED_EXCEPTIONS).flatMap((exception) => {
    const { file, line, episode } = placeOf(exception);
    return [
      `${file}:${line ?? 1}: episode ${episode}: ${describeException(rule, exception.cause)}`,
      `  ${mask(exception.quote)}`,
    ];
  });
  const details = [
    describeEvidence(rule),
    ...section("Exceptions", [...exceptions, ...andMore(rule.broken, MOST_LISTED_EXCEPTIONS)]),
  ];
  return [`${rank}. ${describeOrdering(rule)}: ${describeHeld(rule)}`, ...details.map((line) => `   ${line}`)];
}

function learnedLines(learned: Learned<Episode>, skillOf: ReadonlyMap<string, string>, mask: Mask): string[] {
  const { tools, rules, leftOut } = learned;
  const skillRows = tools.map(({ tool, calls, failed, episodes }) => [
    skillOf.get(tool) ?? "",
    tool,
    ...[calls, failed, episodes].map(figure),
  ]);
  const groups = groupLeftOut(leftOut).map(({ title }) => title);
  return paragraphs(
    [`Read ${describeInput(learned)}.`, ...describeOmissions(learned)],
    ...(rules.length > 0 ? rules.map((rule, index) => ruleLines(rule, index + 1, mask)) : [[describeNoRules(learned)]]),
    groups.length > 0 ? [`Patterns left out: ${groups.join(", ")}. --json lists them.`] : [],
    tools.length > 0 ? table([["SKILL", "TOOL", "CALLS", "FAILED", "EPISODES"], ...skillRows]) : [],
  );
}

/** The lines of a world.yaml with every skill and rule. */
function projectLines(learned: Learned): string[] {
  if (learned.tools.length === 0) throw new InputError("there are no tool calls to learn from");
  // Skills are written where a project's others are, so this one keeps them all in one file until it is removed.
  const files = [{ path: "world.yaml", bytes: new TextEncoder().encode("version: 2\nskills:\n  - name: _\n") }];
  const tools = learned.tools.map(({ tool }) => tool);
  const edits = editsForRules(readProject(files), learned.rules, tools);
  const result = applyEdits(files, [...edits, { op: "remove", kind: "skill", name: "_" }]);
  if (!result.ok) throw new InputError(result.problem);
  return new TextDecoder()
    .decode(result.value.changes[0]?.after ?? undefined)
    .trimEnd()
    .split("\n");
}

export async function learn(
  locations: readonly string[],
  options: SensorOptions & { yaml?: boolean },
): Promise<Answer> {
  const diagnostics: Diagnostic[] = [];
  const learned = learnRules((await countCalls(locations, options, diagnostics)).counts);
  const { episodes, calls, tools, rules, leftOut } = learned;
  const skillOf = skillNamesFor(
    NO_PROJECT,
    tools.map(({ tool }) => tool),
  );
  const quotes = rules.flatMap(({ examples, exceptions }) => [...examples, ...exceptions].map(({ quote }) => quote));
  const mask = maskerOf(NO_PROJECT, [...new Set(quotes)]);
  return {
    isFinding: false,
    json: {
      episodes,
      tool_calls: calls,
      skills: tools.map((tool) => ({ name: skillOf.get(tool.tool), ...tool })),
      rules: rules.map((rule) => ruleJson(rule, mask)),
      left_out: leftOut.map(({ why, ...ordering }) => ({ ...ordering, reason: why.kind })),
      notes: [...describeOmissions(learned), ...(rules.length === 0 ? [describeNoRules(learned)] : [])],
    },
    asides: diagnostics.filter(({ severity }) => severity !== "info"),
    lines: () => (options.yaml ? projectLines(learned) : learnedLines(learned, skillOf, mask)),
  };
}
