import { quoteCall, workingOf } from "../../analysis";
import {
  type Action,
  type Condition,
  dataOf,
  escapeForKey,
  familyOf,
  isBuiltInKey,
  matchesPattern,
  type Project,
  parseCondition,
  plainOf,
  projectForLog,
  type Skill,
  specOf,
  type WorldEvent,
} from "../../model";
import type { SessionRow } from "../../store";
import {
  beliefOf,
  describeCause,
  excerptOf,
  initialWorld,
  judge,
  type Listener,
  reduceDraft,
  Scope,
  type Truth,
  type World,
} from "../../world";
import { type DataShape, widen } from "./data-shape";
import type { LogReader, ProjectLogs } from "./log-reader";
import { summarizeWorking } from "./working-summary";

export type ConditionList = "preconditions" | "ensures";

/** A call or a message that a rule was tried on. */
export interface TriedCall {
  sessionId: string;
  sessionName: string;
  seq: number;
  quote: string;
  /** What the rule read, such as `args.weeks = 5`. */
  values: string;
  /** Why it could not be judged. */
  cause: string | undefined;
}

export interface RuleTrial {
  /** Those that have such a call. */
  sessionCount: number;
  /** `calls` are the first of them. */
  verdicts: Record<Truth, { count: number; calls: TriedCall[] }>;
}

/** What a skill's expressions would have seen in the recorded sessions. */
export interface RecordedData {
  /** Of `args`, `output`, `text` and the names from `let`. */
  variables: Map<string, DataShape>;
  /** By key or family. */
  facts: Map<string, DataShape>;
  /** By family: an argument whose value named one of its members. */
  keyedBy: Map<string, string>;
}

interface Judged {
  world: World;
  action: Action;
  list: ConditionList;
  seq: number;
  /** The call or the message. */
  event: WorldEvent | undefined;
}

const MOST_LISTED_CALLS = 200;
const MOST_SAMPLED = { calls: 200, sessions: 200, facts: 500 };
const LONGEST_QUOTE = 160;

/** The project with this version of a skill. What the others ensure writes no facts, so it is left out. */
function projectWith(project: Project, skill: Skill | undefined): Project {
  const skills = new Map(
    [...project.skills].map(([name, other]): [string, Skill] => [name, { ...other, ensures: [] }]),
  );
  return { ...project, skills: skill ? skills.set(skill.name, skill) : skills };
}

function quoteOf(event: WorldEvent | undefined): string {
  if (event?.type === "tool_call") return quoteCall(event);
  return event?.type === "message" ? excerptOf(event.text, LONGEST_QUOTE) : "";
}

/** Tries rules that are not in the project yet on all of its sessions, and says what their calls hold. */
export class RuleHost {
  readonly #reader: LogReader;
  #trialsAsked = 0;

  constructor(reader: LogReader) {
    this.#reader = reader;
  }

  /** Reduces one stored log, a chunk at a time, for as long as it is wanted. Gives the world that it reached. */
  async #replay(
    logs: ProjectLogs,
    row: SessionRow,
    tried: Project,
    isWanted: () => boolean,
    onJudged: (project: Project, judged: Judged) => void,
  ): Promise<World | undefined> {
    let [project, world, event]: [Project, World | undefined, WorldEvent | undefined] = [tried, undefined, undefined];
    const listener: Listener = {
      before(next, _seq, call) {
        event = call?.event ?? next;
      },
      judging: (action, list, seq) => onJudged(project, { world: world as World, action, list, seq, event }),
    };
    for await (const events of logs.read(row)) {
      if (!isWanted()) break;
      if (!events[0]) continue;
      if (!world) project = projectForLog(tried, events[0]);
      world ??= initialWorld(project, events[0].at);
      reduceDraft(project, world, events, listener);
    }
    return world;
  }

  /** Judges each of a skill's calls as if the condition were in its list. Undefined once another trial is asked for. */
  async trial(skill: Skill, list: ConditionList, condition: Condition): Promise<RuleTrial | undefined> {
    const turn = ++this.#trialsAsked;
    const isWanted = (): boolean => turn === this.#trialsAsked;
    const logs = await this.#reader.open();
    const tried = projectWith(logs.project, { ...skill, [list]: [...skill[list], condition] });
    const none = (): RuleTrial["verdicts"][Truth] => ({ count: 0, calls: [] });
    const verdicts = { true: none(), false: none(), unknown: none() };
    const seen = { true: 0, false: 0, unknown: 0 };
    let sessionCount = 0;
    for (const row of logs.sessions) {
      // A script can match a skill more than once. Like a finding, its verdict is the first that is not a pass.
      const calls = new Map<number, TriedCall & { truth: Truth }>();
      await this.#replay(logs, row, tried, isWanted, (project, { world, action, seq, event, ...judged }) => {
        if (action.skill.name !== skill.name || judged.list !== list) return;
        if ((calls.get(seq)?.truth ?? "true") !== "true") return;
        const { truth, cause } = judge(new Scope(project, world, action), condition);
        const place = { sessionId: row.id, sessionName: row.name, seq };
        const isListed = seen[truth]++ < MOST_LISTED_CALLS;
        const [working] = isListed ? workingOf(project, world, { notes: [] }, [condition], action) : [];
        const values = summarizeWorking(working?.lines ?? []);
        calls.set(seq, { ...place, truth, values, quote: quoteOf(event), cause: cause && describeCause(cause) });
      });
      if (!isWanted()) return undefined;
      if (calls.size > 0) sessionCount += 1;
      for (const { truth, ...call } of calls.values()) {
        if (verdicts[truth].count++ < MOST_LISTED_CALLS) verdicts[truth].calls.push(call);
      }
    }
    return { sessionCount, verdicts };
  }

  /** From the first calls of the skill, starting with the open session's. With no skill, only facts. */
  async recordedData(skill: Skill | undefined): Promise<RecordedData> {
    const logs = await this.#reader.open();
    // A result is only judged if its skill ensures something.
    const always = parseCondition('{"rule":"true"}');
    const tried = projectWith(logs.project, skill && { ...skill, ensures: always.ok ? [always.value] : [] });
    const effects = [...tried.skills.values()].flatMap(({ postconditions }) => postconditions);
    const families = new Set([...tried.families, ...effects].map(({ key }) => familyOf(key)));
    const singlyKeyed = [...families].filter((family) => family.split("*").length === 2);
    const data: RecordedData = { variables: new Map(), facts: new Map(), keyedBy: new Map() };
    const take = (shapes: Map<string, DataShape>, name: string, value: unknown): void =>
      void shapes.set(name, widen(shapes.get(name), plainOf(value)));
    let callCount = 0;
    const isWanted = (): boolean => callCount < MOST_SAMPLED.calls;

    function sample(project: Project, { world, action, list }: Judged): void {
      if (action.skill.name !== skill?.name) return;
      // An argument would hide a variable of the same name.
      const [scope, bare] = [action, { ...action, args: {} }].map((each) => new Scope(project, world, each));
      const isCall = list === "preconditions";
      for (const name of isCall ? (skill.lets?.keys() ?? []) : ["output", "text", ...(skill.lets?.keys() ?? [])]) {
        const found = (skill.lets?.has(name) ? scope : bare)?.lookUp(name);
        if (found && !found.cause) take(data.variables, name, found.value);
      }
      if (!isCall) return;
      callCount += 1;
      take(data.variables, "args", action.args ?? {});
      for (const [name, value] of Object.entries(action.args ?? {})) {
        if (typeof value === "object") continue;
        const part = escapeForKey(String(value));
        for (const family of singlyKeyed)
          if (!data.keyedBy.has(family) && world.facts.has(family.split("*").join(part)))
            data.keyedBy.set(family, name);
      }
    }

    const openFirst = logs.sessions.toSorted((a, b) => Number(b.id === logs.openId) - Number(a.id === logs.openId));
    for (const row of openFirst.slice(0, MOST_SAMPLED.sessions)) {
      const world = isWanted() ? await this.#replay(logs, row, tried, isWanted, sample) : undefined;
      for (const key of [...(world?.facts.keys() ?? [])].slice(0, MOST_SAMPLED.facts)) {
        const [spec, { value }] = [specOf(tried, key), beliefOf(tried, world as World, key)];
        const name = spec.kind === "declared" ? spec.key : [...families].find((each) => matchesPattern(each, key));
        if (value !== undefined && !isBuiltInKey(key)) take(data.facts, name ?? key, dataOf(spec, value));
      }
    }
    return data;
  }
}
