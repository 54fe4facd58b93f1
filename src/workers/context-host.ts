import {
  type CountTokens,
  type Fitted,
  loadTokenizer,
  Outlook,
  type Prompt,
  renderPrompt,
  renderView,
} from "../context";
import { assembleProject, type Project, type View } from "../model";
import type { World } from "../world";

export interface RenderedView extends Fitted {
  view: View;
}

/** Prints what a model would read. It keeps the project, so that a question sends only a world. */
export class ContextHost {
  #project = assembleProject({});
  #tokenizer: Promise<CountTokens> | undefined;

  /** For the worker's other hosts too. */
  tokenizer(): Promise<CountTokens> {
    this.#tokenizer ??= loadTokenizer();
    return this.#tokenizer;
  }

  setProject(project: Project): void {
    this.#project = project;
  }

  async prompt(world: World, output: string): Promise<Prompt> {
    return renderPrompt(new Outlook(this.#project, world), output, await this.tokenizer());
  }

  async views(world: World): Promise<RenderedView[]> {
    const [outlook, countTokens] = [new Outlook(this.#project, world), await this.tokenizer()];
    return outlook.project.views.map((view) => ({ view, ...renderView(outlook, view, countTokens) }));
  }
}
