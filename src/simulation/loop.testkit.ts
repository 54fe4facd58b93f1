import { createActor, waitFor } from "xstate";
import { projectOf, Replay } from "../world/world.testkit";
import { agentLoop, Deliberation, timesOut } from "./index";

/** The loop on a real replay, with no waiting. `host` and `settings` may be changed while it runs. */
export function headless(
  definition,
  { policy = "cost", events = [], project = projectOf(definition), ...overrides } = {},
) {
  const replay = new Replay(project, events);
  const world = () => replay.worldAt(replay.end);
  const settings = {
    stopsOnFailure: false,
    maxIterations: 50,
    ...overrides,
    breakpoints: { skills: [], facts: [], replan: false, ...overrides.breakpoints },
  };
  const host = {
    situation: () => ({ project, world: world() }),
    settings: () => settings,
    decide: async () => {
      const deliberation = new Deliberation(project, world(), agent.policy);
      deliberation.advance(10_000);
      return deliberation.decision();
    },
    append: async (make) => replay.append(make(world())),
    execute: async ({ skill, expected }) => ({ result: timesOut(skill) ? "failed" : "success", readings: expected }),
    wait: async (ms) => replay.append([{ at: world().clock + ms, type: "tick" }]),
    pace: () => Promise.resolve(),
  };
  const loop = createActor(agentLoop, { input: host }).start();
  const send = async (...sent) => {
    for (const event of sent) loop.send(event);
    return (await waitFor(loop, (snapshot) => snapshot.matches("resting"))).context;
  };
  const agent = {
    policy,
    project,
    replay,
    world,
    host,
    loop,
    send,
    go: (stride) => send({ type: "go", stride }),
    types: () => replay.events.map(({ type }) => type),
    ran: () => replay.events.flatMap((event) => (event.type === "skill" ? event.skill : [])),
    plans: () => replay.events.filter(({ type }) => type === "plan"),
  };
  return agent;
}
