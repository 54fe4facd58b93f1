import { lazyHost } from "../lazy-host";
import { AuditHost } from "./audit-host";
import type { ExportRequest } from "./export-host";
import { LibraryHost } from "./library-host";
import type { OnProgress } from "./open-session";
import { SessionHost } from "./session-host";
import type { StorageHost } from "./storage-host";
import { TimelineHost } from "./timeline-host";

/** All that the session's worker answers, over one connection to the database. */
export function sessionHosts(storage: StorageHost): object {
  const { database, cache } = storage;
  const session = new SessionHost(database, cache);
  return {
    storage,
    library: new LibraryHost(database, cache),
    follow: lazyHost(async () => new (await import("./follow-host")).FollowHost(database)),
    session,
    comparison: {
      async against(id: string) {
        await session.whole();
        return new (await import("./comparison-host")).ComparisonHost(session).against(id);
      },
    },
    conversation: {
      entries: async (firstSeq: number, lastSeq: number) =>
        (await import("../../analysis/conversation/entries")).conversationEntries(
          session.opened.session,
          firstSeq,
          lastSeq,
        ),
    },
    export: {
      async write(request: ExportRequest, onProgress?: OnProgress) {
        await session.whole();
        return new (await import("./export-host")).ExportHost(session).write(request, onProgress);
      },
    },
    audit: new AuditHost(database, session),
    logs: lazyHost(async () => new (await import("./log-host")).LogHost(database, session)),
    timeline: new TimelineHost(database, session),
  };
}
