import {
  type CallMatch,
  type CallPattern,
  type EventOf,
  matchesPattern,
  type Project,
  parseRegex,
  perProject,
  type Regex,
  type Skill,
  type ToolCallEvent,
  type ToolResultEvent,
} from "../../model";
import { excerptOf } from "../../model/short-text";
import type { Script } from "../shell/script";
import { argumentText, scriptOf } from "./call-script";
import { skillsLoadedBy } from "./loading";

export type { CallMatch };

/** Where in a call a pattern matched. */
type Hit = Omit<CallMatch, "skill" | "keys" | "identity">;

/** What a result's output says, for the skills that its call matched. */
export interface OutputReading {
  /** For each skill whose `fails_if` matched: the line. */
  failures: [skill: string, line: string][];
  /** Stopped, timed out or never found: the command gave no verdict. */
  isCutShort: boolean;
  /** The skills whose `prints` matched, and those whose `void_if` did. */
  printed?: readonly string[];
  voided?: readonly string[];
}

type CallMatcher = (call: ToolCallEvent) => Hit[];

const MOST_HITS = 16;
const LONGEST_EVIDENCE = 160;
const CUT_SHORT_CODES = [124, 126, 127, 130, 137, 143];
const CUT_SHORT_WORDS =
  /^\W*(?:command (?:was )?(?:aborted|timed out)|request interrupted|aborted by user)|: command not found$/im;
const COLOUR = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*m`, "g");

function compiled(source: string): Regex {
  const result = parseRegex(source);
  if (!result.ok) throw new Error(`A pattern reached the reducer without being validated: ${result.problem}`);
  return result.value;
}

/** A name with `*` stands for any argument like it. */
function searchArguments(
  { args }: ToolCallEvent,
  wanted: string,
  regex: Regex,
): { name: string; end: number } | undefined {
  for (const name of wanted.includes("*")
    ? Object.keys(args).filter((name) => matchesPattern(wanted, name))
    : [wanted]) {
    const text = argumentText(args, name);
    const found = text === undefined ? undefined : regex.search(text);
    if (found) return { name, end: found.end };
  }
  return undefined;
}

export function exitOf({ commands }: Script, step: number): CallMatch["exit"] {
  if (step === commands.length - 1) return "own";
  return commands[step]?.isPiped ? "piped" : "later";
}

/** Gives a hit for each command that `runs` matches, and otherwise one at most. The pattern must be valid. */
export function callMatcher(pattern: CallPattern): CallMatcher {
  const matcher = matcherWithinTools(pattern);
  return (call) => (pattern.tools.some((tool) => matchesPattern(tool, call.tool)) ? matcher(call) : []);
}

function matcherWithinTools(pattern: CallPattern): CallMatcher {
  // Only a result can show such a skill.
  if (pattern.prints !== undefined && pattern.runs === undefined) return () => [];
  const args = Object.entries(pattern.args).map(([name, source]) => ({ name, regex: compiled(source) }));
  const runs = pattern.runs === undefined ? undefined : compiled(pattern.runs);
  return (call) => {
    let hit: Hit = {};
    for (const { name, regex } of args) {
      const found = searchArguments(call, name, regex);
      if (!found) return [];
      const step = found.name === "command" ? scriptOf(call).commands.findIndex(({ end }) => end >= found.end) : -1;
      if (step >= 0) hit = { step };
    }
    if (!runs) return [hit];
    const script = scriptOf(call);
    const hits: Hit[] = [];
    script.commands.forEach(({ forms }, step) => {
      if (forms.some((form) => runs.search(form))) hits.push({ step, exit: exitOf(script, step) });
    });
    return hits.length > MOST_HITS ? hits.slice(-MOST_HITS) : hits;
  };
}

const MOST_KEPT_TOOLS = 1000;

interface ToolMatcher {
  skill: string;
  tools: readonly string[];
  matcher: CallMatcher;
}

const rulesOf = perProject((project) => {
  const calls: ToolMatcher[] = [];
  const messages: { skill: Skill; text: Regex | undefined }[] = [];
  const failsIf = new Map<string, Regex>();
  const voidIf = new Map<string, Regex>();
  const prints: { skill: string; regex: Regex; matcher: CallMatcher }[] = [];
  for (const skill of project.skills.values()) {
    const { name, match } = skill;
    if (!match) continue;
    if (match.message) messages.push({ skill, text: match.text === undefined ? undefined : compiled(match.text) });
    else calls.push({ skill: name, tools: match.tools, matcher: matcherWithinTools(match) });
    if (match.failsIf !== undefined) failsIf.set(name, compiled(match.failsIf));
    if (match.voidIf !== undefined) voidIf.set(name, compiled(match.voidIf));
    if (match.prints === undefined) continue;
    const matcher = callMatcher({ tools: match.tools, args: match.args, failsIf: undefined });
    prints.push({ skill: name, regex: compiled(match.prints), matcher });
  }
  const byTool = new Map<string, ToolMatcher[]>();
  const matchersOf = (tool: string): ToolMatcher[] => {
    const known = byTool.get(tool);
    if (known) return known;
    const found = calls.filter(({ tools }) => tools.some((each) => matchesPattern(each, tool)));
    if (byTool.size < MOST_KEPT_TOOLS) byTool.set(tool, found);
    return found;
  };
  const printers = prints.map(({ skill }) => skill);
  return { matchersOf, messages, failsIf, voidIf, prints, printers };
});

/** The skills with `prints`, for which any result may turn out to stand. */
export const printersOf = (project: Project): readonly string[] => rulesOf(project).printers;

/** Whether some skill listens to such a message, whatever it says. What a sub-agent is told does not come from the user. */
export const hearsMessages = (project: Project, { role, agent }: EventOf<"message">): boolean =>
  (role !== "user" || agent === undefined) &&
  rulesOf(project).messages.some(({ skill }) => skill.match?.message === role);

/** The skills that a message stands for. */
export function matchMessage(project: Project, message: EventOf<"message">): CallMatch[] {
  if (!hearsMessages(project, message)) return [];
  return rulesOf(project)
    .messages.filter(({ skill, text }) => skill.match?.message === message.role && (!text || text.search(message.text)))
    .map(({ skill }) => ({ skill: skill.name }));
}

/** In the order in which a script runs them, else in the project's. */
export function matchCall(project: Project, call: ToolCallEvent): CallMatch[] {
  const matches: CallMatch[] = [];
  for (const { skill, matcher } of rulesOf(project).matchersOf(call.tool)) {
    for (const hit of matcher(call)) matches.push({ skill, ...hit });
  }
  for (const skill of skillsLoadedBy(project, call, () => scriptOf(call).commands)) matches.push({ skill });
  return matches.sort((a, b) => (a.step ?? -1) - (b.step ?? -1));
}

const wasStopped = ({ exit_code, output }: ToolResultEvent): boolean =>
  CUT_SHORT_CODES.includes(exit_code ?? 0) || CUT_SHORT_WORDS.test(`${output.slice(0, 200)}\n${output.slice(-200)}`);

/** For each of these skills whose `fails_if` matches: the line. */
export function failuresIn(project: Project, skills: readonly string[], output: string): OutputReading["failures"] {
  const { failsIf } = rulesOf(project);
  return [...new Set(skills)].flatMap((skill): [string, string][] => {
    const line = failsIf.get(skill)?.search(output.replace(COLOUR, ""))?.line;
    return line === undefined ? [] : [[skill, excerptOf(line.trim(), LONGEST_EVIDENCE)]];
  });
}

export function readOutput(
  project: Project,
  call: ToolCallEvent,
  matches: readonly CallMatch[],
  result: ToolResultEvent,
): OutputReading {
  const { prints, voidIf } = rulesOf(project);
  const shows = (regex: Regex | undefined): boolean => regex?.search(result.output.replace(COLOUR, "")) !== undefined;
  const printed = prints.flatMap(({ skill, regex, matcher }) =>
    matcher(call).length > 0 && shows(regex) ? skill : [],
  );
  const skills = [...new Set([...matches.map(({ skill }) => skill), ...printed])];
  return {
    failures: failuresIn(project, skills, result.output),
    isCutShort: skills.length > 0 && result.outcome === "failed" && wasStopped(result),
    printed,
    voided: skills.filter((skill) => shows(voidIf.get(skill))),
  };
}
