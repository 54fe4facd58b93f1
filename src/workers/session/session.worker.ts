import { expose } from "comlink";
import { AuditHost } from "./audit-host";
import type { ExportRequest } from "./export-host";
import { FollowHost } from "./follow-host";
import { LibraryHost } from "./library-host";
import type { OnProgress } from "./open-session";
import { SessionHost } from "./session-host";
import { StorageHost } from "./storage-host";
import { TimelineHost } from "./timeline-host";

const hosts = {};
const started = StorageHost.start().then((storage) => {
  const { database } = storage;
  const session = new SessionHost(database);
  Object.assign(hosts, {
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
    timeline: new TimelineHost(database, session),
  });
});
started.catch(reportError);

// Questions that come while the database is being opened wait for it, in order.
expose(hosts, {
  postMessage: (message, transfer) => postMessage(message, { transfer }),
  addEventListener: (type, listener) =>
    addEventListener(type, (event) => void started.then(() => (listener as EventListener)(event))),
  removeEventListener: (type, listener) => removeEventListener(type, listener),
});
