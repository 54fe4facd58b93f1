import { proxy } from "comlink";
import { isProjectPath, isTestPath, roleOf, type Share, shareEntries, writeLink } from "../../formats";
import { formatBytes, LIMITS, type ProjectFile } from "../../model";
import { bytesOfBlob } from "../../workers/blob-files";
import type { SessionChoice } from "../../workers/session/export-host";
import { askZipWorker } from "../../workers/zip/zip-client";
import type { Secret } from "../../world/redaction/secrets";
import type { App } from "../app";
import { inTurn } from "../session/actions";
import { type Bench, currentBench, useWorkbench } from "../session/workbench";
import { withDialogClosed } from "../shell/progress";

export interface Prepared {
  share: Share<Uint8Array>;
  /** All that were found, masked or not. */
  secrets: readonly Secret[];
  /** Undefined when it is too large for one. */
  link: string | undefined;
}

/** Recordings that lie beside the skills or were kept as tests stay behind, except the one that a lesson starts from. */
export function filesToShare({ files: all, project }: Bench, choice: SessionChoice): ProjectFile[] {
  const recording = project.lesson?.session;
  const files = all.filter(({ path }) => !isTestPath(path));
  // That recording has its text, and the lesson cannot do without it.
  if (choice === "without-text" && recording !== undefined)
    return files.filter(({ path }) => isProjectPath(path) && roleOf(path) !== "lesson");
  return files.filter(({ path }) => isProjectPath(path) || path === recording);
}

export const isLoopback = (hostname: string): boolean =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(hostname);

const PROJECT_NAME = "the project's name";
const SESSION_NAME = "the session's name";

async function bytesOfLog(log: Blob): Promise<Uint8Array> {
  if (log.size <= LIMITS.wholeRecordingBytes) return bytesOfBlob(log);
  const limit = formatBytes(LIMITS.wholeRecordingBytes);
  throw new Error(`The session is over ${limit}. Share the project alone, and export events.jsonl to send with it.`);
}

/** Masks every likely secret but the `unmasked`. The playhead waits for this, so it must end when its dialog does. */
export function prepareShare(
  app: App,
  choice: SessionChoice,
  unmasked: readonly string[],
  signal: AbortSignal,
): Promise<Prepared> {
  return inTurn(app, async () => {
    signal.throwIfAborted();
    const bench = currentBench(app);
    const { session, world } = bench;
    const row = useWorkbench
      .of(app)
      .getState()
      .library.projects.find(({ id }) => id === session.projectId);
    // An imported session may be named after its first message, and a project that was made for it after its path.
    const mayNameRecording = row?.origin.kind === "new" && session.recordingId !== undefined;
    const names = {
      ...(row && (choice === "whole" || !mayNameRecording) && { [PROJECT_NAME]: row.name }),
      ...(choice === "whole" && { [SESSION_NAME]: session.name }),
    };
    const { log, files, texts, secrets } = await app.workers.export.write(
      { session: choice, files: filesToShare(bench, choice), texts: names, unmasked },
      proxy(() => signal.throwIfAborted()),
    );
    const shared = {
      name: texts[SESSION_NAME] ?? "Shared session",
      position: world.position,
      time: world.clock,
      isUntimed: session.isUntimed === true,
      log: await bytesOfLog(log),
    };
    const share = {
      name: texts[PROJECT_NAME] ?? "Shared project",
      files,
      session: choice === "none" ? undefined : shared,
    };
    const data = writeLink(shareEntries(share));
    // Nothing else of the address is kept, so no token can come along.
    return { share, secrets, link: data && `${app.location.origin}${app.location.pathname}#share=${data}` };
  });
}

export async function downloadShare(app: App, share: Share<Uint8Array>): Promise<void> {
  const zip = await withDialogClosed(app, "Packing the file", ({ signal }) =>
    askZipWorker(app.startWorker, (host) => host.pack(shareEntries(share)), signal),
  );
  app.download(`${share.name}.worldbench.zip`, zip);
}
