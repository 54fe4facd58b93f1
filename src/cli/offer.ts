import { createWriteStream, existsSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ENCODINGS_PATH } from "../formats";
import { InputError } from "../node/input-error";
import { folderRoutes } from "./folder-routes";
import { guardRoutes } from "./guard-routes";
import { isRecordingPath, recordingRoutes } from "./recording-routes";
import type { Routes } from "./routes";
import { openServedFolder } from "./served-folder";

interface Request {
  /** A project or a recording. */
  location: string | undefined;
  /** True follows `location`. `-` is standard input. */
  follow?: string | boolean;
  encoding?: string;
  state?: string;
}

/** The ways to what was named, and what the user should know about them. */
export interface Offer {
  routes: Routes[];
  /** The token's names in the printed address, which tell the page what to open. */
  tokenNames: string[];
  remarks: string[];
}

/** The page reads by position, and again after a reload, so a pipe is copied to a private file until the command ends. */
function spoolStandardInput(): string {
  const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
  const path = join(folder, "standard input");
  process.stdin.pipe(createWriteStream(path, { fd: openSync(path, "wx", 0o600) }));
  // Only the server keeps the command running, so one that cannot start ends it.
  process.stdin.unref?.();
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  for (const ending of ["exit", "SIGINT", "SIGTERM"]) process.once(ending, remove);
  return path;
}

async function offerRecording(named: string, isFollowed: boolean, encoding: string | undefined): Promise<Offer> {
  const isPiped = named === "-";
  if (!isPiped && !existsSync(named)) throw new InputError(`cannot follow ${named}: no such file`);
  if (!isPiped && !isRecordingPath(named))
    throw new InputError(`--follow is for a recording, and ${named} is a project, which is always followed`);
  const routes = await recordingRoutes(isPiped ? spoolStandardInput() : named, isFollowed, encoding);
  const what = `${isFollowed ? "follows" : "shows"} ${isPiped ? "standard input" : named}`;
  return {
    routes: [routes],
    tokenNames: ["recording"],
    remarks: [`It ${what}. Whoever has this address can read it.`],
  };
}

/** `script` is the built command. */
export async function offer({ location, follow = false, encoding, state }: Request, script: string): Promise<Offer> {
  const isRecording = location !== undefined && isRecordingPath(location);
  const followed = follow === true ? location : follow || undefined;
  if (follow && followed === undefined) throw new InputError("--follow needs a recording: worldbench FILE --follow");
  if (isRecording && typeof follow === "string")
    throw new InputError(`${location} is not a project, so ${follow} cannot be followed under it`);
  if (state !== undefined && (isRecording || follow))
    throw new InputError("--state is for a project's guarded sessions, which are not listed beside a recording");
  if (isRecording) return offerRecording(location, follow === true, encoding);
  if (location === undefined) {
    if (followed !== undefined) return offerRecording(followed, true, encoding);
    if (encoding !== undefined) throw new InputError("--encoding needs a recording");
    const remarks = ["It lists the sessions guarded by the built-in rules. Whoever has this address can read them."];
    return { routes: [guardRoutes({ state }, undefined, script)], tokenNames: ["guard"], remarks };
  }
  if (encoding !== undefined && followed === undefined)
    throw new InputError(
      `for a project, the page asks for each file's encoding and keeps it in ${ENCODINGS_PATH}. Leave out --encoding`,
    );
  const folder = await openServedFolder(location);
  const beside =
    followed === undefined
      ? { routes: [guardRoutes({ project: location, state }, folder.root, script)], tokenNames: [], remarks: [] }
      : await offerRecording(followed, true, encoding);
  const does = `saves to ${folder.root}${followed === undefined ? ", and reads its guarded sessions" : ""}`;
  return {
    routes: [folderRoutes(folder), ...beside.routes],
    tokenNames: ["token", ...beside.tokenNames],
    remarks: [`It ${does}. Whoever has this address can too.`, ...beside.remarks],
  };
}
