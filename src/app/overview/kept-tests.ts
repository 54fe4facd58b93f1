import { useEffect, useMemo, useState } from "react";
import type { AuditTestResult } from "../../analysis/audit/test-result";
import { isTestPath, testLogPathOf, testPathFor } from "../../formats";
import type { DraftTest } from "../../workers/recordings/test-host";
import type { App } from "../app";
import { writeFiles } from "../project/editing";
import { builtInRuleFiles } from "../project/rule-set";
import { currentBench, useBench } from "../session/workbench";
import { describeError } from "../shell/notices";
import { useApp } from "../use-app";
import { askRecordings } from "./recordings-worker";

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** What keeping the open session as a test would write. */
export async function draftTest(app: App, keepsAllText: boolean): Promise<DraftTest> {
  const bench = currentBench(app);
  const rules = bench.own && (await builtInRuleFiles());
  return askRecordings(app, ({ tests }) => tests.draft(bench.session.id, keepsAllText, rules));
}

export function keepTest(app: App, name: string, { test, log }: DraftTest): Promise<void> {
  const path = testPathFor(name);
  return writeFiles(app, `keep the test ${name}`, () => ({ [path]: encode(test), [testLogPathOf(path)]: log }));
}

/** Makes a failing test expect today's findings. */
export async function acceptFindings(app: App, { name, file, updated }: AuditTestResult): Promise<void> {
  if (updated !== undefined)
    await writeFiles(app, `accept the findings of ${name}`, () => ({ [file]: encode(updated) }));
}

export const removeTest = (app: App, { name, file }: AuditTestResult): Promise<void> =>
  writeFiles(app, `delete the test ${name}`, () => ({ [file]: null, [testLogPathOf(file)]: null }));

export interface TestRun {
  results?: AuditTestResult[];
  failure?: string;
}

/** The project's kept tests, run again after each edit. It is empty while they run. */
export function useTestRun(): TestRun & { hasTests: boolean } {
  const app = useApp();
  const [files, revision] = [useBench((bench) => bench.files), useBench((bench) => bench.revision)];
  const tests = useMemo(() => files.filter(({ path }) => isTestPath(path)), [files]);
  const [run, setRun] = useState<TestRun & { revision?: string }>({});
  useEffect(() => {
    if (tests.length === 0) return;
    let isCurrent = true;
    builtInRuleFiles()
      .then((builtIn) => askRecordings(app, (hosts) => hosts.tests.run(tests, builtIn)))
      .then(
        (results) => isCurrent && setRun({ revision, results }),
        (error: unknown) => isCurrent && setRun({ revision, failure: describeError(error) }),
      );
    return () => {
      isCurrent = false;
    };
  }, [revision]);
  return { hasTests: tests.length > 0, ...(run.revision === revision && run) };
}
