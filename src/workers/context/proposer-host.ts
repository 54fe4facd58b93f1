import type { Proposal } from "../../context";
import type { PromptEvent, WorldEvent } from "../../model";
import { type CycleEngine, cycleEngine, type GateTrial, type TrialRun, tryGate } from "../../simulation";
import type { World } from "../../world";
import type { ContextHost } from "./context-host";

/** Does the planning and counting of a model's cycle, under the context host's project. */
export class ProposerHost implements CycleEngine {
  readonly #context: ContextHost;

  constructor(context: ContextHost) {
    this.#context = context;
  }

  async #engine(): Promise<CycleEngine> {
    return cycleEngine(this.#context.project, await this.#context.tokenizer());
  }

  async prompt(world: World, output: string): Promise<PromptEvent> {
    return (await this.#engine()).prompt(world, output);
  }

  async call(world: World, answer: string): Promise<WorldEvent[]> {
    return (await this.#engine()).call(world, answer);
  }

  async write(world: World, updates: Proposal["updates"]): Promise<WorldEvent[]> {
    return (await this.#engine()).write(world, updates);
  }

  async tryGate(trial: GateTrial, pace: () => Promise<void>): Promise<Record<"on" | "off", TrialRun>> {
    const [project, countTokens] = [this.#context.project, await this.#context.tokenizer()];
    const run = (isGated: boolean): Promise<TrialRun> =>
      tryGate(project, { ...trial, isGated }, countTokens, () => pace());
    return { on: await run(true), off: await run(false) };
  }
}
