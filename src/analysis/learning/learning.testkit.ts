import type { CallOutcome, WorldEvent } from "../../model";
import { Dice } from "../../simulation/scenario/dice";
import { CallCounter } from "./call-counter";
import { type Learned, learnRules, type Ordering } from "./learn-rules";

export interface Call {
  tool: string;
  args?: Record<string, unknown>;
  outcome?: CallOutcome;
  /** Its result comes only after the next call has been made. */
  isParallel?: boolean;
}

export function eventsOf(calls: readonly Call[]): WorldEvent[] {
  const [events, waiting]: [WorldEvent[], WorldEvent[]] = [[], []];
  for (const [index, { tool, args = {}, outcome = "succeeded", isParallel }] of calls.entries()) {
    events.push({ type: "tool_call", at: 0, call: `c${index}`, tool, args });
    waiting.push({ type: "tool_result", at: 0, call: `c${index}`, outcome, output: "" });
    if (!isParallel) events.push(...waiting.splice(0));
  }
  return events;
}

/** Episodes go by their place in the list. */
export function learnFrom(episodes: readonly (readonly Call[])[]): Learned<number> {
  const counter = new CallCounter<number>();
  for (const [index, calls] of episodes.entries()) {
    counter.read(index, eventsOf(calls));
    counter.endEpisode();
  }
  return learnRules(counter.counts);
}

export const nameOf = ({ before, after, argument }: Ordering): string => `${before} > ${after} (${argument ?? ""})`;

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** A job that an agent does, about one thing if it has an argument. Each step needs the one before it. */
interface Job {
  argument: string | null;
  steps: string[];
  /** One of these is done last. */
  endings: string[];
  /** The share of episodes that have it. */
  share: number;
}

/**
 * Simulates an agent in a domain drawn from the seed, and gives its episodes with the rules that it was built to keep.
 *
 * Noise: steps are skipped, fail for good, get the wrong id, or are not waited for; jobs are dropped half way.
 * Distractors: an opening and a closing tool, frequent tools at random places, tools that use a job's ids at random
 * times, and an argument that nearly always has one value.
 */
export function plantRules(seed: number, episodeCount: number): { episodes: Call[][]; planted: Ordering[] } {
  const dice = new Dice(seed, "planted rules");
  const between = (least: number, most: number): number => least + Math.floor(dice.uniform() * (most - least + 1));
  const jobs = times(between(4, 6), (job): Job => {
    const argument =
      job === 0 || dice.chance(0.25) ? null : (dice.pick(["id", `thing${job}_id`, `ticket${job}`]) ?? "");
    const steps = times(between(1, 2), (step) => `job${job}_step${step}`);
    return {
      argument,
      steps,
      endings: times(between(1, 2), (end) => `job${job}_end${end}`),
      share: 0.25 + 0.3 * dice.uniform(),
    };
  });
  const planted = jobs.flatMap(({ argument, steps, endings }) =>
    steps.flatMap((before, index) =>
      (index + 1 < steps.length ? [steps[index + 1] as string] : endings).map((after) => ({ before, after, argument })),
    ),
  );
  const noise = 0.03 + 0.05 * dice.uniform();
  const idlers = times(between(2, 4), (index) => ({ tool: `idle${index}`, weight: 1 / (index + 1) }));
  const idleShare = 0.2 + 0.3 * dice.uniform();

  const perform = ({ argument, steps, endings }: Job, job: number): Call[] => {
    const newId = (): string | number => (job % 2 === 0 ? between(1, 9999) : `X${between(1, 9999)}`);
    const own = argument === null ? {} : { [argument]: newId() };
    const tools = [...steps, dice.pick(endings) as string].slice(
      0,
      dice.chance(0.15) ? between(1, steps.length) : undefined,
    );
    const calls = tools.flatMap((tool, index): Call[] => {
      const call = { tool, args: { ...own, region: dice.chance(0.95) ? "eu" : "us" } };
      if (index < steps.length && dice.chance(noise)) {
        const wrong = argument === null ? [] : [{ ...call, args: { ...call.args, [argument]: newId() } }];
        return dice.pick([[], wrong, [{ ...call, outcome: "failed" as const }], [{ ...call, isParallel: true }]]) ?? [];
      }
      if (dice.chance(0.1)) return [{ ...call, outcome: "failed" }, call];
      return dice.chance(0.1) ? [call, call] : [call];
    });
    while (argument !== null && dice.chance(0.45))
      calls.splice(between(0, calls.length), 0, { tool: `job${job}_note`, args: own });
    return calls;
  };

  const episodes = times(episodeCount, () => {
    const queues = jobs.flatMap((job, index) =>
      dice.chance(job.share) ? times(job.argument === null ? 1 : between(1, 3), () => perform(job, index)) : [],
    );
    const calls: Call[] = dice.chance(0.97) ? [{ tool: "greet" }] : [];
    let queue: Call[] = [];
    while (queues.some(({ length }) => length > 0)) {
      if (queue.length === 0 || dice.chance(0.3)) queue = dice.pick(queues) as Call[];
      if (dice.chance(idleShare)) calls.push({ tool: dice.weighted(idlers)?.tool ?? "", args: { region: "eu" } });
      else calls.push(...queue.splice(0, 1));
    }
    return dice.chance(0.7) ? [...calls, { tool: "close" }] : calls;
  });
  return { episodes, planted };
}
