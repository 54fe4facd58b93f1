import { AuditHost } from "./audit-host";
import type { ExportRequest } from "./export-host";
import { FollowHost } from "./follow-host";
import { LibraryHost } from "./library-host";
import type { OnProgress } from "./open-session";
import type { RuleHost } from "./rule-host";
import { SessionHost } from "./session-host";
import type { StorageHost } from "./storage-host";
import { TimelineHost } from "./timeline-host";

/** All that the session's worker answers, over one connection to the database. */
export function sessionHosts(storage: StorageHost): object {
  const { database } = storage;
  const session = new SessionHost(database);
  let ruleHost: Promise<RuleHost> | undefined;
  const rules = (): Promise<RuleHost> =>
    (ruleHost ??= import("./rule-host").then(({ RuleHost }) => new RuleHost(database, session)));
  return {
    storage,
    library: new LibraryHost(database),
    follow: new FollowHost(database),
    session,
    comparison: {
      against: async (id: string) => new (await import("./comparison-host")).ComparisonHost(session).against(id),
    },
    export: {
      write: async (request: ExportRequest, onProgress?: OnProgress) =>
        new (await import("./export-host")).ExportHost(session).write(request, onProgress),
    },
    audit: new AuditHost(database, session),
    rules: {
      trial: async (...asked: Parameters<RuleHost["trial"]>) => (await rules()).trial(...asked),
      recordedData: async (...asked: Parameters<RuleHost["recordedData"]>) => (await rules()).recordedData(...asked),
    },
    timeline: new TimelineHost(database, session),
  };
}
