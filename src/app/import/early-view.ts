import type { App } from "../app";
import { openAnyProject } from "../project/library";
import { openSession } from "../session/actions";
import { useWorkbench } from "../session/workbench";

/** Shows the start of a long recording while it is imported, and goes back if it is not kept. */
export class EarlyView {
  readonly #app: App;
  #goBack: (() => Promise<void>) | undefined;

  constructor(app: App) {
    this.#app = app;
  }

  async show(sessionId: string): Promise<void> {
    const app = this.#app;
    const { bench: before } = useWorkbench.of(app).getState();
    this.#goBack = async () => {
      if (useWorkbench.of(app).getState().bench?.session.id !== sessionId) return;
      if (!before) return openAnyProject(app);
      const seek = { position: before.world.position, time: before.world.clock };
      await openSession(app, before.session.id, seek, before.recordedUnder === "shown").catch(() =>
        openAnyProject(app),
      );
    };
    await openSession(app, sessionId);
  }

  async withdraw(): Promise<void> {
    await this.#goBack?.();
  }
}
