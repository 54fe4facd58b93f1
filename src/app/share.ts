import { proxy } from "comlink";
import { isProjectPath, type Share, shareEntries, writeLink } from "../formats";
import { formatBytes, LIMITS, type ProjectFile } from "../model";
import { bytesOfBlob } from "../workers/blob-files";
import { sessionWorker } from "../workers/session-client";
import { askZipWorker } from "../workers/zip-client";
import { download } from "./exports";
import { withDialogClosed } from "./progress";
import { inTurn } from "./session";
import { type Bench, currentBench, useWorkbench } from "./workbench";

export type SessionChoice = "whole" | "without-text" | "none";

export interface Prepared {
  share: Share<Uint8Array>;
  /** Undefined when it is too large for one. */
  link: string | undefined;
}

/** Recordings that lie beside the skills stay behind, except the one that a lesson starts from. */
export const filesToShare = ({ files, project }: Bench): ProjectFile[] =>
  files.filter(({ path }) => isProjectPath(path) || path === project.lesson?.session);

export const isLoopback = (hostname: string): boolean =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(hostname);

async function sessionToShare(
  { session, world }: Bench,
  isWithoutText: boolean,
  signal: AbortSignal,
): Promise<Prepared["share"]["session"]> {
  const log = await sessionWorker.exportLog(
    isWithoutText,
    proxy(() => signal.throwIfAborted()),
  );
  if (log.size > LIMITS.wholeRecordingBytes) {
    const limit = formatBytes(LIMITS.wholeRecordingBytes);
    throw new Error(`The session is over ${limit}. Share the project alone, and export events.jsonl to send with it.`);
  }
  return {
    // An imported session may be named after its first message.
    name: isWithoutText ? "Shared session" : session.name,
    position: world.position,
    time: world.clock,
    isUntimed: session.isUntimed === true,
    log: await bytesOfBlob(log),
  };
}

/** The playhead waits for this, so it must end when its dialog does. */
export function prepareShare(choice: SessionChoice, signal: AbortSignal): Promise<Prepared> {
  return inTurn(async () => {
    const bench = currentBench();
    const row = useWorkbench.getState().library.projects.find(({ id }) => id === bench.session.projectId);
    const share = {
      name: row?.name ?? "Shared project",
      files: filesToShare(bench),
      session: choice === "none" ? undefined : await sessionToShare(bench, choice === "without-text", signal),
    };
    const data = writeLink(shareEntries(share));
    // Nothing else of the address is kept, so no token can come along.
    return { share, link: data && `${location.origin}${location.pathname}#share=${data}` };
  });
}

export async function downloadShare(share: Share<Uint8Array>): Promise<void> {
  const zip = await withDialogClosed("Packing the file", ({ signal }) =>
    askZipWorker((host) => host.pack(shareEntries(share)), signal),
  );
  download(`${share.name}.worldbench.zip`, zip);
}
