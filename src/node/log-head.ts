// The end of a guarded session's log, for a process that lives for one event. A saved snapshot spares it the replay.
import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import type { Instant, Project, ToolCallEvent, WorldEvent } from "../model";
import {
  initialWorld,
  keepScript,
  loadStatechartsFor,
  recentScriptOf,
  reduceDraft,
  type Script,
  shell,
  type World,
} from "../world";
import { readCache, writeLockedCache } from "./cache-file";
import { withFileLock } from "./file-lock";
import { InputError } from "./input-error";
import { JsonLinesLog, type Mark } from "./json-lines-log";
import type { Rules } from "./rules-in-force";
import { besideLog } from "./state-folder";

/** What the world does not keep of a log, and a late result needs. */
interface Results {
  /** By call: what was said when it went to the background. */
  running: Map<string, string>;
  /** The latest calls that ran to their end. */
  ended: Set<string>;
}

interface Snapshot {
  version: string;
  mark: Mark;
  seal: string | undefined;
  world: World;
  results: Results;
  /** Of the latest open calls, so that a result is taken in without the shell's parser. */
  scripts: [ToolCallEvent, Script][];
}

const SEALED_BYTES = 256;
const MOST_SCRIPTS = 8;
const MOST_ENDED = 64;

/** Tells the file that a snapshot was made from, from one that has since been replaced or cut. */
function sealOf(path: string, { offset }: Mark): string | undefined {
  if (!existsSync(path)) return undefined;
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(Math.min(offset, SEALED_BYTES));
    readSync(file, bytes, 0, bytes.length, offset - bytes.length);
    return `${fstatSync(file).ino} ${bytes.toString("latin1")}`;
  } finally {
    closeSync(file);
  }
}

const scriptsOpenIn = ({ calls }: World): Snapshot["scripts"] =>
  [...calls.values()].slice(-MOST_SCRIPTS).flatMap(({ event }) => {
    const script = recentScriptOf(event);
    return script ? [[event, script]] : [];
  });

export class LogHead {
  readonly project: Project;
  /** The time of whatever is appended. */
  readonly now: Instant = Date.now();
  readonly results: Results;
  readonly #path: string;
  readonly #log: JsonLinesLog;
  #world: World | undefined;

  private constructor(path: string, project: Project, snapshot: Snapshot | undefined) {
    this.project = project;
    this.results = snapshot?.results ?? { running: new Map(), ended: new Set() };
    this.#path = path;
    this.#log = new JsonLinesLog(path, { known: snapshot?.mark, dropsTornLine: true });
    this.#world = snapshot?.world;
    for (const [call, script] of snapshot?.scripts ?? []) keepScript(call, script);
  }

  /** Does `work` while no other process can append, so that a verdict and its events follow the same log. */
  static async locked<T>(path: string, { project, version }: Rules, work: (head: LogHead) => Promise<T>): Promise<T> {
    await loadStatechartsFor(project);
    return withFileLock(path, async () => {
      const cache = besideLog(path, ".snapshot.cache");
      const saved = readCache<Snapshot>(cache);
      const isGood = saved?.version === version && saved.seal === sealOf(path, saved.mark);
      const head = new LogHead(path, project, isGood ? saved : undefined);
      for await (const events of head.#log.read(head.#world?.position ?? 0)) await head.#reduce(events);
      const result = await work(head);
      const [world, mark] = [head.#world, head.#log.reached];
      if (mark.position > 0 && world?.position === mark.position)
        writeLockedCache(cache, {
          version,
          mark,
          seal: sealOf(path, mark),
          world,
          results: head.results,
          scripts: scriptsOpenIn(world),
        } satisfies Snapshot);
      return result;
    });
  }

  /** To read only. */
  get world(): World {
    this.#world ??= initialWorld(this.project, this.now);
    return this.#world;
  }

  async #reduce(events: readonly WorldEvent[]): Promise<void> {
    if (!events[0]) return;
    // The call that a result answers may be in the snapshot.
    const calls = events.map((event) =>
      event.type === "tool_result" ? this.#world?.calls.get(event.call ?? "")?.event : event,
    );
    if (calls.some((call) => call?.type === "tool_call" && !recentScriptOf(call))) await shell.load();
    this.#world ??= initialWorld(this.project, events[0].at);
    reduceDraft(this.project, this.#world, events);
    const { running, ended } = this.results;
    for (const event of events) {
      if (event.type !== "tool_result" || event.call === undefined) continue;
      if (event.outcome === "running") running.set(event.call, event.output);
      else if (event.outcome !== "refused") ended.add(event.call);
      if (ended.size > MOST_ENDED) ended.delete(ended.values().next().value as string);
    }
    for (const call of running.keys()) if (!this.#world.calls.has(call)) running.delete(call);
  }

  async append(events: readonly WorldEvent[]): Promise<void> {
    if (events.length === 0) return;
    if (!(await this.#log.appendWhileLocked(this.world.position, events)))
      throw new InputError(`${this.#path} was written by a process that did not hold its lock`);
    await this.#reduce(events);
  }
}
