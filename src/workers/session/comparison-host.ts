import { type Comparison, compareSessions } from "../../analysis";
import type { SessionHost } from "./session-host";

export class ComparisonHost {
  readonly #sessions: SessionHost;

  constructor(sessions: SessionHost) {
    this.#sessions = sessions;
  }

  /** The other session is the first side, and the open one the second. */
  async against(otherId: string): Promise<Comparison> {
    const { session } = this.#sessions.opened;
    return compareSessions(await this.#sessions.otherSession(otherId), session);
  }
}
