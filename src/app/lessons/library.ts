import LESSONS from "virtual:lessons";
import { decodeText, readProject, roleOf } from "../../formats";
import { isLayoutPath, type Lesson, type ProjectFile, sameBytes } from "../../model";
import { sha256 } from "../../store";
import { blobOf } from "../../workers/blob-files";
import { oneAtATime } from "../../workers/one-at-a-time";
import { libraryWorker } from "../../workers/session/session-client";
import { useNavigatorSettings } from "../advice/navigator-settings";
import { importRecording } from "../import/import-recording";
import { type ProposerKind, useProposer } from "../model/proposer";
import { writeFiles } from "../project/editing";
import { openAnyProject, openProject, startSession } from "../project/library";
import { openSession, saving, seek } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { notify, reportFailure } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { holdsOnlyExerciseEdits, keepOwnWork } from "./own-work";
import { type Mark, type Sitting, saveSitting, useLessons } from "./progress";

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

async function bundledFiles(slug: string): Promise<ProjectFile[]> {
  const entry = LESSONS.find((lesson) => lesson.slug === slug);
  if (!entry) throw new Error(`There is no lesson named “${slug}”. The list is under Lessons, on the left.`);
  return (await entry.load()).default.map(([path, text]) => ({ path, bytes: encode(text) }));
}

const newSitting = (slug: string | undefined): Sitting => ({
  slug,
  isOn: true,
  marks: [],
  stage: "working",
  tried: [],
});

/** A new session, or the lesson's own recording read afresh. */
export async function openFirstSession(
  projectId: string,
  files: readonly ProjectFile[],
  lesson: Lesson | undefined,
): Promise<void> {
  const file = files.find(({ path }) => path === lesson?.session);
  if (!file) return startSession(projectId);
  await importRecording([{ path: file.path, blob: blobOf(file.bytes) }], { projectId });
  if (lesson?.position !== undefined) await seek({ position: lesson.position });
}

/** Not stored, so that a new visit contacts nobody unasked. */
let ownProposer: ProposerKind | undefined;

function restoreOwnSettings(): void {
  const { ownPolicy } = useLessons.getState();
  if (ownPolicy) useNavigatorSettings.setState({ policy: ownPolicy });
  if (ownProposer) useProposer.setState({ kind: ownProposer });
  ownProposer = undefined;
  useLessons.setState({ ownPolicy: undefined });
}

// However a built-in lesson is left, the learner's own work is kept and their settings come back.
useWorkbench.subscribe(({ bench }, before) => {
  const { sittings } = useLessons.getState();
  const [id, leftId] = [bench?.session.projectId, before.bench?.session.projectId];
  if (id === undefined || id === leftId) return;
  if (sittings[leftId ?? ""]?.slug !== undefined) reportFailure(keepOwnWork());
  if (sittings[id]?.slug === undefined) restoreOwnSettings();
});
useLessons.subscribe(({ sittings }, before) => {
  const id = useWorkbench.getState().bench?.session.projectId ?? "";
  if (before.sittings[id]?.slug !== undefined && sittings[id]?.slug === undefined) restoreOwnSettings();
});

/** The lessons were written for these, and must not call the learner's own endpoint. */
function takeUsualSettings({ steps }: Lesson): void {
  useLessons.setState(({ ownPolicy }) => ({ ownPolicy: ownPolicy ?? useNavigatorSettings.getState().policy }));
  ownProposer ??= useProposer.getState().kind;
  if (useNavigatorSettings.getState().policy !== "cost") {
    useNavigatorSettings.setState({ policy: "cost" });
    notify("info", "For the lesson, the Navigator now looks for the cheapest plan.");
  }
  if (useProposer.getState().kind !== "simulation" && steps.some(({ show }) => show?.includes("registers"))) {
    useProposer.setState({ kind: "simulation" });
    notify("info", "For the lesson, the simulated model now proposes.");
  }
}

const enqueue = oneAtATime();

/** One at a time, so that a double click makes one project. */
export function openBuiltIn(slug: string, isAfresh = false): Promise<void> {
  return enqueue(() => openBuiltInNow(slug, isAfresh));
}

async function openBuiltInNow(slug: string, isAfresh: boolean): Promise<void> {
  const files = await bundledFiles(slug);
  const { projects, sessions } = await libraryWorker.read();
  const { sittings } = useLessons.getState();
  const open = useWorkbench.getState().bench?.session;
  if (open && sittings[open.projectId]?.slug === undefined) useLessons.setState({ cameFrom: open.id });
  const copies = projects.filter(({ origin }) => origin.kind === "lesson" && origin.lesson === slug);
  let begun = copies.find(({ id }) => sittings[id]?.marks.length && sittings[id].stage !== "finished");
  for (const copy of copies) if (!begun && (await holdsOnlyExerciseEdits(copy, sessions))) begun = copy;
  const { lesson } = readProject(files);
  if (!begun || isAfresh) await startBuiltIn(slug, files, lesson);
  else if (begun.id !== open?.projectId) await openProject(begun.id);
  if (lesson) takeUsualSettings(lesson);
  await keepOwnWork(copies.filter((copy) => isAfresh || copy !== begun).map(({ id }) => id));
}

async function startBuiltIn(slug: string, files: ProjectFile[], lesson: Lesson | undefined): Promise<void> {
  const name = lesson?.title.en ?? slug;
  const { id } = await saving(() => libraryWorker.addProject(name, { kind: "lesson", lesson: slug }, files));
  saveSitting(id, newSitting(slug));
  await openFirstSession(id, files, lesson);
}

/** Starts or resumes the lesson of the open project. Its files are left as they are. */
export async function startOwnLesson(): Promise<void> {
  const { session, files, project } = currentBench();
  const earlier = useLessons.getState().sittings[session.projectId];
  if (earlier && earlier.stage !== "finished") return saveSitting(session.projectId, { ...earlier, isOn: true });
  await openFirstSession(session.projectId, files, project.lesson);
  saveSitting(session.projectId, { ...earlier, ...newSitting(undefined) });
}

async function fingerprintOf(files: readonly ProjectFile[]): Promise<string> {
  const listing = await Promise.all(files.map(async ({ path, bytes }) => [path, await sha256(bytes)].join()));
  return sha256(encode(JSON.stringify(listing.sort())));
}

/** Starts the lesson of the project that has just been made from these shared files. */
export async function startSharedLesson(files: readonly ProjectFile[]): Promise<void> {
  const {
    session: { projectId },
    project,
  } = currentBench();
  const sharedAs = await fingerprintOf(files);
  await openFirstSession(projectId, files, project.lesson);
  saveSitting(projectId, { ...newSitting(undefined), sharedAs });
}

/** Opens a teacher's lesson where it was left, which may be its end. */
export async function resumeOwnLesson(projectId: string): Promise<void> {
  if (useWorkbench.getState().bench?.session.projectId !== projectId) await openProject(projectId);
  const sitting = useLessons.getState().sittings[projectId];
  saveSitting(projectId, sitting && { ...sitting, isOn: true });
}

/** False if no lesson in this browser came from these very files. */
export async function resumeSharedLesson(files: readonly ProjectFile[]): Promise<boolean> {
  const sharedAs = await fingerprintOf(files);
  const { projects } = await libraryWorker.read();
  const earlier = projects.find(({ id }) => useLessons.getState().sittings[id]?.sharedAs === sharedAs);
  if (earlier) await resumeOwnLesson(earlier.id);
  return earlier !== undefined;
}

export async function leaveLesson(): Promise<void> {
  const { projectId } = currentBench().session;
  const { sittings, cameFrom } = useLessons.getState();
  const sitting = sittings[projectId];
  if (sitting && sitting.slug === undefined) return saveSitting(projectId, { ...sitting, isOn: false });
  const earlier = (await libraryWorker.read()).sessions.find(({ id }) => id === cameFrom);
  await (earlier ? openSession(earlier.id) : openAnyProject());
  useScreen.setState({ mode: "live" });
}

/** By path: the bytes of `to` wherever they differ from those of `from`. Where nodes were dragged is no edit. */
function differences(from: readonly ProjectFile[], to: readonly ProjectFile[]): [string, Uint8Array | null][] {
  const bytesIn = (files: readonly ProjectFile[], wanted: string): Uint8Array | null =>
    files.find(({ path }) => path === wanted)?.bytes ?? null;
  return [...new Set([...from, ...to].map(({ path }) => path))]
    .filter((path) => !isLayoutPath(path) && !sameBytes(bytesIn(from, path), bytesIn(to, path)))
    .map((path) => [path, bytesIn(to, path)]);
}

export async function editsSoFar(slug: string): Promise<Mark["edits"]> {
  const edited = differences(await bundledFiles(slug), currentBench().files);
  return Object.fromEntries(edited.map(([path, bytes]) => [path, bytes && decodeText(bytes).text]));
}

export async function restoreFiles(slug: string, edits: Mark["edits"]): Promise<void> {
  const wanted = [
    ...(await bundledFiles(slug)).filter(({ path }) => !Object.hasOwn(edits, path)),
    ...Object.entries(edits).flatMap(([path, text]) => (text === null ? [] : { path, bytes: encode(text) })),
  ];
  // Scenarios cannot stand in a step's way, so those that the user added stay.
  const isHarmless = (path: string): boolean => roleOf(path) === "scenario";
  const changes = differences(currentBench().files, wanted).filter(([path, bytes]) => bytes || !isHarmless(path));
  if (changes.length === 0) return;
  await writeFiles("trying the step again", () => Object.fromEntries(changes));
  notify("info", "The lesson's files are back as the step began. Undo brings your edits back.", undefined, []);
}
