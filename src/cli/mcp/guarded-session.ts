import { LiveSession } from "../../library/live-session";
import { oneAtATime, type Project } from "../../model";
import { fileStore } from "../../node/file-store";
import { rulesInForce } from "../../node/rules-in-force";
import { type GuardedProject, guardedLogPath } from "../../node/state-folder";

interface Current {
  session: LiveSession;
  project: Project;
  version: string;
}

/** One session in the state folder, under the project as it is at each call. */
export class GuardedSession {
  readonly #guarded: GuardedProject;
  readonly #id: string;
  readonly #watch: boolean;
  #current: Current | undefined;
  readonly #inTurn = oneAtATime();

  constructor(guarded: GuardedProject, id: string, watch: boolean) {
    this.#guarded = guarded;
    this.#id = id;
    this.#watch = watch;
  }

  async #refresh(): Promise<Current & { problem: string | undefined }> {
    const { rules, problem } = await rulesInForce(this.#guarded);
    if (!rules) throw new Error(`the project has never loaded: ${problem}`);
    const { project, version } = rules;
    if (!this.#current) {
      const path = guardedLogPath(this.#guarded, { client: "mcp", id: this.#id, cwd: process.cwd() });
      const session = await LiveSession.open(project, fileStore(path, { dropsTornLine: true }), { watch: this.#watch });
      this.#current = { session, project, version };
    } else if (this.#current.version !== version) {
      await this.#current.session.changeProject(project);
      this.#current = { ...this.#current, project, version };
    }
    return { ...this.#current, problem };
  }

  /** Throws if there is nothing to judge by. `problem` says why an earlier version of the project is in force. */
  current(): Promise<Current & { problem: string | undefined }> {
    return this.#inTurn(() => this.#refresh());
  }
}
