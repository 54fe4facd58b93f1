import { type Remote, wrap } from "comlink";
import { measureTokenUse, type TokenUse, tokenEstimator } from "../../analysis";
import {
  type CountTokens,
  changedFacts,
  type Fitted,
  loadTokenizer,
  PlannedWorld,
  type Prompt,
  renderPrompt,
  renderView,
} from "../../context";
import { assembleProject, type Project, type View, type WorldEvent } from "../../model";
import type { SessionRow } from "../../store";
import type { World } from "../../world";
import { type OnProgress, paced } from "../session/open-session";
import type { SessionHost } from "../session/session-host";

export interface RenderedRegisters {
  prompt: Prompt;
  /** Lines of R_State. */
  changed: string[];
  /** The whole output, of which R_Working holds what fits. */
  output: { lines: number; tokens: number };
}

export interface RenderedView extends Fitted {
  view: View;
}

/** Prints what a model would read. It keeps the project, so that a question sends only a world. */
export class ContextHost {
  #project = assembleProject({});
  #output = { text: "", lines: 0, tokens: 0 };
  #tokenizer: Promise<CountTokens> | undefined;

  /** For the worker's other hosts too. */
  tokenizer(): Promise<CountTokens> {
    this.#tokenizer ??= loadTokenizer();
    return this.#tokenizer;
  }

  get project(): Project {
    return this.#project;
  }

  setProject(project: Project): void {
    this.#project = project;
  }

  /** Changes are those since `earlier`. */
  async registers(world: World, output: string, earlier: World): Promise<RenderedRegisters> {
    const project = this.#project;
    const countTokens = await this.tokenizer();
    const prompt = renderPrompt(new PlannedWorld(project, world), output, countTokens);
    const state = prompt.registers.find(({ name }) => name === "R_State")?.text ?? "";
    if (this.#output.text !== output) {
      const lines = output === "" ? 0 : output.trimEnd().split("\n").length;
      this.#output = { text: output, lines, tokens: tokenEstimator(countTokens)(output) };
    }
    const { lines, tokens } = this.#output;
    return {
      prompt,
      changed: changedFacts(state, new PlannedWorld(project, earlier), countTokens),
      output: { lines, tokens },
    };
  }

  /** Up to the length in the session's row. `port` leads to the session worker, which alone has the store. */
  async tokenUse(
    port: MessagePort,
    session: SessionRow,
    agent: string | undefined,
    onProgress: OnProgress,
  ): Promise<TokenUse> {
    const [project, report] = [this.#project, paced(onProgress)];
    const worker = wrap(port) as unknown as { session: Remote<SessionHost> };
    async function* read(): AsyncGenerator<readonly WorldEvent[]> {
      for (let position = 0; position < session.length; ) {
        const chunks = await worker.session.storedChunks(session.id, position, session.length);
        if (chunks.length === 0) return;
        for (const events of chunks) position += events.length;
        yield* chunks;
      }
    }
    try {
      const onRead = (count: number): unknown => report(count / (2 * session.length));
      return await measureTokenUse({ project, agent, countTokens: await this.tokenizer(), onRead, read });
    } finally {
      port.close();
    }
  }

  async views(world: World): Promise<RenderedView[]> {
    const [plannedWorld, countTokens] = [new PlannedWorld(this.#project, world), await this.tokenizer()];
    return plannedWorld.project.views.map((view) => ({ view, ...renderView(plannedWorld, view, countTokens) }));
  }
}
