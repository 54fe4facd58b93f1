import { createEndpoint, type Remote, wrap } from "comlink";
import type { Entry } from "../../analysis";
import type { StartWorker } from "../start-worker";
import { failureOf } from "../worker-failure";
import type { AuditHost } from "./audit-host";
import type { ComparisonHost } from "./comparison-host";
import type { ExportHost } from "./export-host";
import type { FollowHost } from "./follow-host";
import type { LibraryHost } from "./library-host";
import type { SessionHost } from "./session-host";
import type { StorageHost } from "./storage-host";
import type { TimelineHost } from "./timeline-host";

interface Hosts {
  storage: Remote<StorageHost>;
  library: Remote<LibraryHost>;
  session: Remote<SessionHost>;
  audit: Remote<AuditHost>;
  timeline: Remote<TimelineHost>;
  comparison: Remote<ComparisonHost>;
  conversation: { entries(firstSeq: number, lastSeq: number): Promise<Entry[]> };
  export: Remote<ExportHost>;
  follow: Remote<FollowHost>;
}

export interface SessionClient extends Hosts {
  /** Rejects if the worker crashes or cannot be loaded. */
  sessionFailure: Promise<never>;
  /** A line of its own to the worker, for another worker, so that a long log does not pass through the page. */
  sessionPort(): Promise<MessagePort>;
}

/** Starts the worker that owns the database, and gives its hosts. */
export function sessionClient(start: StartWorker): SessionClient {
  const worker = start("session");
  const remote = wrap(worker) as unknown as Hosts & { [createEndpoint](): Promise<MessagePort> };
  return {
    storage: remote.storage,
    library: remote.library,
    session: remote.session,
    audit: remote.audit,
    timeline: remote.timeline,
    comparison: remote.comparison,
    conversation: remote.conversation,
    export: remote.export,
    follow: remote.follow,
    sessionFailure: failureOf(worker, "Its background worker failed to load. Reload to try again."),
    sessionPort: () => remote[createEndpoint](),
  };
}
