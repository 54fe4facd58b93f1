import { dataOf, type Instant, type Project, parseKey, specOf, type WorldEvent } from "../model";
import { beliefOf, describeRejection, loadStatechartsFor, worldAt } from "../world";
import type * as api from "./api";
import {
  type Attempt,
  attemptOf,
  checkedAction,
  loggedOutput,
  messageOf,
  refusedFor,
  saysItFailed,
  verdictOn,
} from "./attempt";
import { withTimers } from "./clocks";
import { checkedEvent, Journal, type Moment, type Store } from "./journal";
import { Subscribers } from "./subscribers";

/** The library's `Session`. Its methods may overlap: each waits its turn, except while the user's function runs. */
export class LiveSession implements api.Session {
  readonly clock: Required<api.Clock>;
  readonly #store: Store;
  readonly #watch: boolean;
  #journal: Journal;
  #turn: Promise<unknown> = Promise.resolve();
  /** Results of actions that have run, until the log has taken them. Nothing is judged without them. */
  readonly #owed: WorldEvent[] = [];
  /** By skill, for those that run one at a time. */
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #subscribers: Subscribers;
  readonly #sleepers = new Set<() => void>();
  readonly #closing = new AbortController();

  private constructor(project: Project, store: Store, { clock, watch = false }: Omit<api.SessionOptions, "log">) {
    this.clock = withTimers(clock);
    this.#store = store;
    this.#watch = watch;
    this.#journal = new Journal(project, store, this.clock.now());
    this.#subscribers = new Subscribers(this.clock, {
      dueAt: () => this.#journal.world.quietUntil,
      tick: () => this.write(({ world }) => [{ at: world.clock, type: "tick" }]),
    });
  }

  static async open(project: Project, store: Store, options: Omit<api.SessionOptions, "log">): Promise<LiveSession> {
    await loadStatechartsFor(project);
    const session = new LiveSession(project, store, options);
    await session.#journal.catchUp(true);
    session.#subscribers.keepForFirst(session.#journal.notes.splice(0));
    return session;
  }

  /** Only the methods that are promised. They work apart from their object too. */
  surface(): api.Session {
    const names = ["tell", "ask", "check", "run", "next", "view", "subscribe", "runToGoal", "close"] as const;
    return Object.fromEntries(names.map((name) => [name, this[name].bind(this)])) as Pick<this, (typeof names)[number]>;
  }

  /** Reads the log again under another project. The store must be one that can be read twice. */
  changeProject(project: Project): Promise<void> {
    return this.#inTurn(async () => {
      await loadStatechartsFor(project);
      const journal = new Journal(project, this.#store, this.#journal.world.startedAt);
      await journal.catchUp(true);
      this.#journal = journal;
    });
  }

  /** Aborts when the session is closed. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /** The world's clock never turns back. */
  get #now(): Instant {
    return Math.max(this.clock.now(), this.#journal.world.clock);
  }

  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    const announce = (): void => this.#subscribers.announce(this.#journal.notes.splice(0));
    this.#turn = result.then(announce, announce);
    return result;
  }

  #requireOpen(): void {
    if (this.closing.aborted) throw new Error("The session is closed.");
  }

  /** Brings the world and the log level with each other. */
  async #level(): Promise<void> {
    if (this.#journal.mayBeBehind) await this.#journal.catchUp();
    while (this.#owed.length > 0) if (await this.#journal.append(this.#owed)) this.#owed.length = 0;
  }

  #moment(): Moment {
    const { project, world, output } = this.#journal;
    return { project, world: worldAt(project, world, this.#now), output };
  }

  /** Answers a question about the world as it is now. */
  async read<T>(answer: (moment: Moment) => T | Promise<T>): Promise<T> {
    this.#requireOpen();
    return this.#inTurn(async () => {
      await this.#level();
      return answer(this.#moment());
    });
  }

  /** Appends what `make` gives for the latest world, and resolves to why the world would not take it, if so. */
  async write(make: (moment: Moment) => readonly WorldEvent[]): Promise<string[]> {
    this.#requireOpen();
    return this.#inTurn(async () => {
      await this.#level();
      for (;;) {
        const { notes } = this.#journal;
        const before = notes.length;
        if (!(await this.#journal.append(make(this.#moment())))) continue;
        this.#wakeSleepers();
        return notes.slice(before).flatMap((note) => (note.kind === "rejected" ? describeRejection(note) : []));
      }
    });
  }

  async tell(event: api.WorldEvent): Promise<api.Receipt> {
    const checked = checkedEvent({ ...event, at: event?.at ?? this.#now }, "This is no event");
    const reasons = await this.write(() => [checked]);
    return { accepted: reasons.length === 0, reasons };
  }

  async ask(text: string): Promise<api.Belief> {
    const key = parseKey(typeof text === "string" ? text : "");
    if (!key.ok) throw new TypeError(key.problem);
    return this.read(({ project, world }) => {
      const { value, confidence, status, freshness } = beliefOf(project, world, key.value);
      const data = value === undefined ? null : structuredClone(dataOf(specOf(project, key.value), value));
      return { value: data, confidence, status, freshness };
    });
  }

  async check(action: api.Action): Promise<api.Verdict> {
    this.#requireOpen();
    const checked = checkedAction(action);
    return this.#inTurn(async () => {
      try {
        await this.#level();
      } catch (error) {
        return refusedForLog(error);
      }
      return verdictOn(this.#journal.project, this.#journal.world, this.#now, checked);
    });
  }

  /** Logs the action or its refusal, unless it must first wait for a `rival` to end. */
  async #begin(
    action: ReturnType<typeof checkedAction>,
    ended: Promise<unknown>,
  ): Promise<{ attempt: Attempt } | { rival: Promise<unknown> }> {
    await this.#level();
    for (;;) {
      const attempt = await attemptOf(this.#journal.project, this.#journal.world, this.#now, action, this.#watch);
      const exclusive = attempt.mayRun && !this.#watch ? attempt.exclusive : [];
      const rival = exclusive.map((skill) => this.#running.get(skill)).find(Boolean);
      if (rival) return { rival };
      if (!(await this.#journal.append(attempt.events))) continue;
      for (const skill of exclusive) this.#running.set(skill, ended);
      return { attempt };
    }
  }

  async #end(attempt: Attempt, hasFailed: boolean, output: string | undefined): Promise<void> {
    const ending = attempt.ending(this.#now, hasFailed, output);
    await this.#inTurn(async () => {
      this.#owed.push(ending);
      // The caller is owed the output too. Whatever is asked next meets the same error, and reports it.
      await this.#level().catch(() => undefined);
      this.#wakeSleepers();
    });
  }

  async run<Output>(action: api.Action, perform: () => Output): Promise<api.Ran<Awaited<Output>>> {
    this.#requireOpen();
    const checked = checkedAction(action);
    if (typeof perform !== "function") throw new TypeError("run needs the function that does the action.");
    let release = (): void => undefined;
    const ended = new Promise<void>((resolve) => {
      release = resolve;
    });
    const begun = await this.#inTurn(() => this.#begin(checked, ended)).catch(refusedForLog);
    if ("allowed" in begun) return begun;
    if ("rival" in begun) return begun.rival.then(() => this.run(action, perform));
    const { attempt } = begun;
    if (!attempt.mayRun) return { ...attempt.verdict, allowed: false };
    try {
      const output = await perform();
      await this.#end(attempt, saysItFailed(output), loggedOutput(output));
      return { allowed: true, output };
    } catch (error) {
      await this.#end(attempt, true, messageOf(error));
      throw error;
    } finally {
      for (const skill of attempt.exclusive) this.#running.delete(skill);
      release();
    }
  }

  async next(): Promise<api.Next> {
    return this.read(async ({ project, world }) => (await import("./next")).adviceOn(project, world).next);
  }

  async view(name?: string): Promise<{ text: string; tokens: number }> {
    const view = await this.read(async (moment) => (await import("./view")).viewOf(moment, name));
    if (!view.ok) throw new Error(view.problem);
    return { text: view.value.text, tokens: view.value.tokens };
  }

  async runToGoal(
    functions: Readonly<Record<string, api.SkillFunction>>,
    options: api.LoopOptions = {},
  ): Promise<api.LoopResult> {
    return (await import("./run-to-goal")).runToGoal(this, functions, options);
  }

  /** Resolves to true at that time, or to false sooner: on any news, or when `signal` aborts. */
  sleepUntil(at: Instant, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const wake = (): void => {
        cancel();
        this.#sleepers.delete(wake);
        signal.removeEventListener("abort", wake);
        resolve(this.clock.now() >= at);
      };
      const cancel = this.clock.schedule(at, wake);
      this.#sleepers.add(wake);
      signal.addEventListener("abort", wake);
      if (signal.aborted) wake();
    });
  }

  #wakeSleepers(): void {
    for (const wake of this.#sleepers) wake();
  }

  subscribe(listener: (firing: api.Firing) => void): () => void {
    this.#requireOpen();
    return this.#subscribers.add(listener);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#turn;
    this.#subscribers.clear();
    if (this.#owed.length > 0) await this.#inTurn(() => this.#level());
  }
}

const refusedForLog = (error: unknown): api.Verdict & { allowed: false } =>
  refusedFor(`The call cannot be judged and logged: ${messageOf(error)}`);
