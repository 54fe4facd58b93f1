import { createEndpoint, type Remote, wrap } from "comlink";
import { startWorker } from "../start-worker";
import { failureOf } from "../worker-failure";
import type { AuditHost } from "./audit-host";
import type { ComparisonHost } from "./comparison-host";
import type { ExportHost } from "./export-host";
import type { FollowHost } from "./follow-host";
import type { LibraryHost } from "./library-host";
import type { SessionHost } from "./session-host";
import type { StorageHost } from "./storage-host";
import type { TimelineHost } from "./timeline-host";

const worker = startWorker("session");
const remote = wrap(worker) as unknown as {
  storage: Remote<StorageHost>;
  library: Remote<LibraryHost>;
  session: Remote<SessionHost>;
  audit: Remote<AuditHost>;
  timeline: Remote<TimelineHost>;
  comparison: Remote<ComparisonHost>;
  export: Remote<ExportHost>;
  follow: Remote<FollowHost>;
  [createEndpoint](): Promise<MessagePort>;
};

export const workerFailure = failureOf(worker, "Its background worker failed to load. Reload to try again.");

/** A line of its own to the worker, for another worker, so that a long log does not pass through the page. */
export const sessionPort = (): Promise<MessagePort> => remote[createEndpoint]();

export const storageWorker = remote.storage;
export const libraryWorker = remote.library;
export const sessionWorker = remote.session;
export const auditWorker = remote.audit;
export const timelineWorker = remote.timeline;
export const comparisonWorker = remote.comparison;
export const exportWorker = remote.export;
export const followWorker = remote.follow;
