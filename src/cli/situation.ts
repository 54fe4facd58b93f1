import { outputOf } from "../context";
import { roleOf } from "../formats";
import { type Diagnostic, type Instant, type Project, plural, projectForLog } from "../model";
import { InputError } from "../node/input-error";
import { loadProject } from "../node/project-folder";
import { Fold, NoteList } from "../session";
import { advanceDraft, loadShellFor, loadStatechartsFor, type Note, type World } from "../world";
import { type Answer, isError } from "./output";
import { readingFor, type SensorOptions } from "./sensor-options";
import type { EpisodeChoice } from "./session-file";

/** A project, and the world that a session has left it in. */
export interface Situation {
  project: Project;
  world: World;
  notes: Note[];
  /** What is in R_Working. */
  output: string;
  /** The project's, then the session's. */
  diagnostics: Diagnostic[];
  /** What an answer with no place for diagnostics must still tell: errors, and what the session lost in reading. */
  asides: Diagnostic[];
  /** Undefined without a session. */
  used: EpisodeChoice | undefined;
}

/** Where to stop in a session: at whichever comes first. */
export interface Stop {
  seq?: number;
  at?: Instant;
}

export async function loadSituation(
  projectPath: string,
  sessionPath?: string,
  stop: Stop & SensorOptions & { episode?: number } = {},
): Promise<Situation> {
  if (stop.episode !== undefined && sessionPath === undefined) throw new InputError("--episode needs a session");
  let project = loadProject(projectPath, stop.encoding);
  const refused = project.diagnostics.find(
    ({ code, file }) =>
      (code === "limit" || code === "newer-version") && roleOf(file) !== "scenario" && roleOf(file) !== "lesson",
  );
  if (refused) throw new InputError(`${refused.file}:${refused.line}: ${refused.message}`);
  await loadStatechartsFor(project);

  const { seq = Number.POSITIVE_INFINITY, at = Number.POSITIVE_INFINITY } = stop;
  const diagnostics = [...project.diagnostics];
  const notes = new NoteList();
  let fold: Fold | undefined;
  let eventCount = 0;
  let output = "";
  let used: EpisodeChoice | undefined;
  const asides = diagnostics.filter(isError);
  const batches =
    sessionPath === undefined
      ? []
      : (await import("./session-file")).sessionBatches(sessionPath, readingFor(project, stop), stop.episode);
  for await (const batch of batches) {
    used = { episode: batch.episode, episodes: batch.episodes };
    for (const diagnostic of batch.diagnostics) {
      diagnostics.push(diagnostic);
      if (diagnostic.severity !== "info") asides.push(diagnostic);
    }
    const { events } = batch;
    if (events[0] === undefined) continue;
    await loadShellFor(events);
    if (!fold) project = projectForLog(project, events[0]);
    fold ??= new Fold(project, notes, Math.min(events[0].at, at));
    if (fold.position === eventCount) {
      const tooLate = events.findIndex((event) => event.at > at);
      fold.read(events.slice(0, Math.min(tooLate < 0 ? events.length : tooLate, seq - eventCount)));
    }
    const { outputSeq } = fold.world.cycle;
    if (outputSeq === undefined || outputSeq > eventCount) output = outputOf(events[(outputSeq ?? 0) - eventCount - 1]);
    eventCount += events.length;
  }
  if (stop.seq !== undefined && stop.seq > eventCount) {
    throw new InputError(`--seq ${stop.seq} is past the end: the session has ${plural(eventCount, "event")}`);
  }
  const { world } = fold ?? new Fold(project, notes, stop.at ?? 0);
  if (stop.at !== undefined) advanceDraft(project, world, stop.at, notes);
  return { project, world, notes: notes.notes, output, diagnostics, asides, used };
}

/** An answer about a session also gives, as JSON, the episode that it is about. */
export const withEpisode = ({ used }: Situation, answer: Answer): Answer => ({
  ...answer,
  json: { ...answer.json, ...used },
});
