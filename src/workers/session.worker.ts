import { expose } from "comlink";
import { openDatabase } from "../store";
import { AuditHost } from "./audit-host";
import { ComparisonHost } from "./comparison-host";
import { FollowHost } from "./follow-host";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";
import { TimelineHost } from "./timeline-host";

const database = openDatabase();
const session = new SessionHost(database);
expose({
  library: new LibraryHost(database),
  follow: new FollowHost(database),
  session,
  comparison: new ComparisonHost(session),
  audit: new AuditHost(database, session),
  timeline: new TimelineHost(database, session),
});
