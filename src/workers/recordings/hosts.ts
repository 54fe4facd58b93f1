import { wrap } from "comlink";
import { lazyHost } from "../lazy-host";
import type { LogHost } from "../session/log-host";
import type { LearningHost } from "./learning-host";
import { LogReader } from "./log-reader";
import type { OverviewHost } from "./overview-host";
import type { PreviewHost } from "./preview-host";
import type { RuleHost } from "./rule-host";
import type { TestHost } from "./test-host";

/** What the page can ask about all of the open project's sessions. */
export interface RecordingsHosts {
  /** Comes first. `port` leads to the session worker, which alone has the store. */
  connect(port: MessagePort): void;
  learning: LearningHost;
  overview: OverviewHost;
  preview: PreviewHost;
  rules: RuleHost;
  tests: TestHost;
}

export function recordingsHosts(): RecordingsHosts {
  let reader: LogReader;
  return {
    connect(port) {
      reader = new LogReader((wrap(port) as unknown as { logs: LogHost }).logs);
    },
    learning: lazyHost(async () => new (await import("./learning-host")).LearningHost(reader)),
    overview: lazyHost(async () => new (await import("./overview-host")).OverviewHost(reader)),
    preview: lazyHost(async () => new (await import("./preview-host")).PreviewHost(reader)),
    rules: lazyHost(async () => new (await import("./rule-host")).RuleHost(reader)),
    tests: lazyHost(async () => new (await import("./test-host")).TestHost(reader)),
  };
}
