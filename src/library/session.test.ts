import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { loadProject, manualClock, openSession, readProject } from "../node";

const WORLD = `
version: 2
goal: [delivered]
facts:
  door: { values: [open, shut], valid_for: 30s, fusion: latest }
  battery: { type: number, owners: [meter] }
skills:
  - { name: look, observes: [door] }
  - { name: deliver, preconditions: [door == open], postconditions: [delivered], timeout: 5s }
  - { name: sweep, postconditions: [swept] }
  - { name: edit, match: { tool: edit }, postconditions: [dirty] }
  - { name: push, match: { tool: shell, runs: ^git push }, preconditions: [NOT dirty] }
  - { name: pay, match: { tool: pay }, preconditions: ["NOT paid:{id}"], postconditions: ["paid:{id}"] }
triggers:
  - { name: lost-sight, when: [STALE door], wake: camera }
  - { name: idle, when: [NOT delivered], wake: llm }
`;
const open = async (options = {}, text = WORLD) => openSession(await readProject({ "world.yaml": text }), options);
const door = (value) => ({ type: "observe", key: "door", value });
const PUSH = { tool: "shell", args: { command: "git push" } };
const nothing = () => undefined;

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
function memoryLog() {
  const log = { events: [], isFull: false, read: () => log.events };
  log.append = (events) => {
    if (log.isFull) throw new Error("no space left");
    log.events.push(...events);
  };
  return log;
}

describe("bad input", () => {
  it("names the place in a project, and takes no folder without rules for one", async () => {
    await expect(readProject({ "world.yaml": "skills:\n  - name: [\n" })).rejects.toThrow(/world\.yaml:\d+: /);
    await expect(loadProject(scratch())).rejects.toThrow("has no skills");
    await expect(loadProject(join(scratch(), "gone"))).rejects.toThrow("no such file");
    await expect(openSession(readProject({ "world.yaml": WORLD }))).rejects.toThrow("await loadProject");
  });

  it("throws on what is no event or action, and logs nothing", async () => {
    const log = memoryLog();
    const session = await open({ log });
    await expect(session.tell({ type: "obsreve", key: "door" })).rejects.toThrow("Did you mean observe?");
    await expect(session.tell({ ...door("open"), confidence: 1.4 })).rejects.toThrow("from 0 to 1");
    await expect(session.check("deliver")).rejects.toThrow("An action is");
    await expect(session.run({ tool: "pay", args: [1] }, nothing)).rejects.toThrow("must be an object");
    await expect(session.run({ tool: "pay" })).rejects.toThrow("needs the function");
    await expect(session.view("saftey")).rejects.toThrow("no view named saftey");
    expect((await session.check({ skill: "delivr" })).reasons).toEqual([expect.stringContaining("mean deliver?")]);
    expect(log.events).toEqual([]);
    await session.close();
    await expect(session.ask("door")).rejects.toThrow("closed");
  });

  it("says why the world would not take an event, and takes one id once", async () => {
    const session = await open();
    const reading = { type: "observe", key: "battery", value: 50 };
    expect(await session.tell(reading)).toEqual({ accepted: false, reasons: [expect.stringContaining("to meter")] });
    await session.tell({ ...reading, source: "meter", id: "a", at: new Date() });
    await session.tell({ ...reading, source: "meter", id: "a", value: 10 });
    expect((await session.ask("battery")).value).toBe(50);
  });
});

describe("run", () => {
  it("does not call a refused function, and logs the refusal", async () => {
    const [log, drive] = [memoryLog(), vi.fn()];
    const session = await open({ log });
    expect(await session.run({ skill: "deliver" }, drive)).toMatchObject({
      allowed: false,
      steps: [{ skill: "look" }],
    });
    expect(drive).not.toHaveBeenCalled();
    expect(log.events.at(-1)).toMatchObject({ type: "objection", text: expect.stringContaining("door == open") });
  });

  it("passes an error on, and blocks the skill", async () => {
    const [session, error] = [await open(), new Error("stuck")];
    await expect(session.run({ skill: "sweep" }, () => Promise.reject(error))).rejects.toBe(error);
    expect((await session.check({ skill: "sweep" })).reasons[0]).toContain("blocked");
    await session.tell({ type: "unblock", skill: "sweep" });
    const circle = { size: 1n };
    circle.next = circle;
    expect((await session.run({ skill: "sweep" }, () => circle)).output).toBe(circle);
    expect((await session.ask("swept")).value).toBe(true);
  });

  it("reads a script that is given as a list of words", async () => {
    const session = await open();
    await session.run({ tool: "edit" }, nothing);
    expect((await session.check({ tool: "shell", args: { command: ["git", "push"] } })).allowed).toBe(false);
  });

  it("does not pay twice for calls that are made at once", async () => {
    const [session, paid] = [await open(), []];
    const pay = (id) => session.run({ tool: "pay", args: { id } }, async () => paid.push(await id));
    const results = await Promise.all(["A", "A", "B", "A"].map(pay));
    expect(results.map(({ allowed }) => allowed)).toEqual([true, false, true, false]);
    expect(paid).toEqual(["A", "B"]);
  });

  it("runs what it would refuse when it only watches", async () => {
    const log = memoryLog();
    const session = await open({ log, watch: true });
    await session.run({ tool: "edit" }, nothing);
    expect(await session.run(PUSH, () => "pushed")).toEqual({ allowed: true, output: "pushed" });
    expect(log.events.slice(-3).map(({ type }) => type)).toEqual(["tool_call", "objection", "tool_result"]);
  });

  it("refuses while the log cannot be written, and loses no result", async () => {
    const [log, push] = [memoryLog(), vi.fn()];
    const session = await open({ log });
    expect((await session.run({ tool: "edit" }, () => (log.isFull = true))).output).toBe(true);
    expect((await session.run(PUSH, push)).reasons).toEqual([expect.stringContaining("no space left")]);
    expect((await session.check(PUSH)).allowed).toBe(false);
    log.isFull = false;
    expect((await session.run(PUSH, push)).reasons).toEqual([expect.stringContaining("NOT dirty")]);
    expect(push).not.toHaveBeenCalled();
  });
});

describe("a log on disk", () => {
  it("is private, and shared by two sessions", async () => {
    const log = join(scratch(), "new/run.jsonl");
    const [one, other] = [await open({ log }), await open({ log })];
    await one.check(PUSH);
    expect(existsSync(log)).toBe(false);
    await Promise.all([one, other, one, other].map((session) => session.run({ tool: "ls" }, nothing)));
    await one.run({ tool: "edit" }, nothing);
    expect((await other.check(PUSH)).allowed).toBe(false);
    const calls = readFileSync(log, "utf8").match(/"tool_call","call":".*?"/g);
    expect(new Set(calls).size).toBe(5);
    expect(statSync(log).mode & 0o077).toBe(0);
  });

  it("lets nothing pass once it is damaged or gone", async () => {
    const log = join(scratch(), "run.jsonl");
    const session = await open({ log });
    await session.tell(door("open"));
    appendFileSync(log, "oops\n");
    expect((await session.run(PUSH, nothing)).reasons[0]).toContain("run.jsonl:3");
    await expect(open({ log })).rejects.toThrow("run.jsonl:3");
    rmSync(log);
    expect((await session.run(PUSH, nothing)).reasons[0]).toContain("has been removed");
  });
});

describe("triggers", () => {
  it("fire on the wall clock with no event", async () => {
    const session = await open();
    const fired = new Promise((resolve) => session.subscribe((firing) => firing.wake === "camera" && resolve(firing)));
    const at = Date.now();
    await session.tell({ ...door("open"), valid_for: "30ms", at });
    expect((await fired).at).toBeGreaterThanOrEqual(at + 30);
    await session.close();
  });

  it("fire once each: from the start, on time, and for the time that the session was closed", async () => {
    const [clock, log, heard] = [manualClock(), memoryLog(), []];
    const reopened = async () => {
      const session = await open({ clock, log });
      session.subscribe(({ trigger, at }) => heard.push([trigger, at, clock.now()]));
      return session;
    };
    const first = await reopened();
    await first.tell(door("open"));
    await clock.advance(40_000);
    await first.tell(door("open"));
    await first.close();
    await clock.advance(60_000);
    for (const _ of [1, 2]) {
      const session = await reopened();
      await clock.advance(0);
      await session.close();
    }
    expect(heard).toEqual([
      ["idle", 0, 0],
      ["lost-sight", 30_000, 30_000],
      ["lost-sight", 70_000, 100_000],
    ]);
  });
});

describe("the loop", () => {
  /** A clock on which every wait is over at once. */
  function hastyClock() {
    const clock = manualClock();
    const schedule = (at, wake) => {
      const timer = setTimeout(() => clock.advance(at - clock.now()).then(wake));
      return () => clearTimeout(timer);
    };
    return { now: clock.now, schedule };
  }

  it("waits for a reading to lapse, and looks again", async () => {
    const [clock, readings] = [hastyClock(), ["shut", "open"]];
    const session = await open({ clock });
    const { ending, steps } = await session.runToGoal({
      look: () => session.tell(door(readings.shift())),
      deliver: nothing,
    });
    expect([ending, ...steps.map(({ skill }) => skill)]).toEqual(["goal_reached", "look", "look", "deliver"]);
    expect(clock.now()).toBe(30_000);
  });

  it("fails a skill at its timeout, and then runs nothing that cannot help", async () => {
    const [session, sweep] = [await open({ clock: hastyClock() }), vi.fn()];
    await session.tell(door("open"));
    let given: AbortSignal;
    const deliver = (_, { signal }) => new Promise(() => (given = signal));
    expect(await session.runToGoal({ deliver, sweep })).toMatchObject({
      ending: "no_candidates",
      reason: expect.stringContaining("deliver failed"),
      steps: [{ result: "failed", error: { message: expect.stringContaining("timeout of 5s") } }],
    });
    expect(given.aborted).toBe(true);
    expect(sweep).not.toHaveBeenCalled();
  });

  it("ends on a look that tells nothing, a missing function, a failure and its limit", async () => {
    const look = vi.fn();
    await expect((await open()).runToGoal({ look })).rejects.toThrow("a function for deliver");
    expect(look).not.toHaveBeenCalled();
    const ending = async (functions, options) => (await open()).runToGoal({ deliver: nothing, ...functions }, options);
    expect((await ending({ look })).reason).toBe("look ran, and changed nothing.");
    expect((await ending({ look }, { maxSteps: 0 })).ending).toBe("max_iterations");
    const fails = () => Promise.reject(new Error("dark"));
    expect((await ending({ look: fails }, { stopOnFailure: true })).reason).toBe("look failed: dark");
  });

  it("goes on at news during a wait, and stops when the session closes", async () => {
    for (const [act, expected] of [
      [(session) => session.tell(door("open")), "goal_reached"],
      [(session) => session.close(), "user_aborted"],
    ]) {
      const schedule = (at) => {
        if (at === 30_000) setTimeout(() => act(session));
        return nothing;
      };
      const session = await open({ clock: { now: () => 0, schedule } });
      await session.tell(door("shut"));
      expect((await session.runToGoal({ look: nothing, deliver: nothing })).ending).toBe(expected);
    }
  });

  it("gives a function its arguments", async () => {
    const text = `{ version: 2, objects: { room: [hall, study] }, goal: ["clean:{room}"],
      skills: [{ name: mop, for: { where: room }, postconditions: ["clean:{where}"] }] }`;
    const mopped = [];
    await (await open({}, text)).runToGoal({ mop: ({ where }) => mopped.push(where) });
    expect(mopped.sort()).toEqual(["hall", "study"]);
  });
});
