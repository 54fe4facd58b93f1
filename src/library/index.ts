// `worldbench`: the engine, for any runtime.
import { readProject as readFiles } from "../formats/project/project";
import { describeRefusal as describe } from "../guard";
import type { ManualClock, Project, Session, SessionOptions, Verdict } from "./api";
import { startManualClock } from "./clocks";
import { storeOf } from "./journal";
import { LiveSession } from "./live-session";
import { engineProjectOf, publicProjectOf } from "./projects";

export type * from "./api";

/** Reads a project from its files, by path. It throws if they have errors, and names each place. */
export async function readProject(files: Readonly<Record<string, string | Uint8Array>>): Promise<Project> {
  const encoded = Object.entries(files).map(([path, content]) => ({
    path,
    bytes: typeof content === "string" ? new TextEncoder().encode(content) : content,
  }));
  return publicProjectOf(readFiles(encoded), encoded);
}

/** Opens a session, which goes on from the events that its log holds. */
export async function openSession(project: Project, options: SessionOptions = {}): Promise<Session> {
  return (await LiveSession.open(engineProjectOf(project), await storeOf(options.log), options)).surface();
}

/** A refusal as text for a model: what is missing, and the way there. Empty if the action is allowed. */
export const describeRefusal = (verdict: Verdict): string => describe(verdict);

/** A clock that moves only when it is told to. `start` is in milliseconds. */
export const manualClock = (start = 0): ManualClock => startManualClock(start);
