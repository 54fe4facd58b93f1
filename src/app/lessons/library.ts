import LESSONS from "virtual:lessons";
import { decodeText, readProject, roleOf } from "../../formats";
import { isLayoutPath, type Lesson, oneAtATime, type ProjectFile, sameBytes } from "../../model";
import { sha256 } from "../../store";
import { blobOf } from "../../workers/blob-files";
import { useNavigatorSettings } from "../advice/navigator-settings";
import { type App, perApp } from "../app";
import { importRecording } from "../import/import-recording";
import { useProposer } from "../model/proposer";
import { writeFiles } from "../project/editing";
import { openAnyProject, openProject, startSession } from "../project/library";
import { openSession, saving, seek } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { notify } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { setAsideOwnSettings } from "./leaving";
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
  app: App,
  projectId: string,
  files: readonly ProjectFile[],
  lesson: Lesson | undefined,
): Promise<void> {
  const file = files.find(({ path }) => path === lesson?.session);
  if (!file) return startSession(app, projectId);
  await importRecording(app, [{ path: file.path, blob: blobOf(file.bytes) }], { projectId });
  if (lesson?.position !== undefined) await seek(app, { position: lesson.position });
}

/** The lessons were written for these, and must not call the learner's own endpoint. */
function takeUsualSettings(app: App, { steps }: Lesson): void {
  const { kind } = useProposer.of(app).getState();
  setAsideOwnSettings(app, () => useProposer.of(app).setState({ kind }));
  if (useNavigatorSettings.of(app).getState().policy !== "cost") {
    useNavigatorSettings.of(app).setState({ policy: "cost" });
    notify(app, "info", "For the lesson, the Navigator now looks for the cheapest plan.");
  }
  if (useProposer.of(app).getState().kind !== "simulation" && steps.some(({ show }) => show?.includes("registers"))) {
    useProposer.of(app).setState({ kind: "simulation" });
    notify(app, "info", "For the lesson, the simulated model now proposes.");
  }
}

const queueOf = perApp(oneAtATime);

/** One at a time, so that a double click makes one project. */
export function openBuiltIn(app: App, slug: string, isAfresh = false): Promise<void> {
  return queueOf(app)(() => openBuiltInNow(app, slug, isAfresh));
}

async function openBuiltInNow(app: App, slug: string, isAfresh: boolean): Promise<void> {
  const files = await bundledFiles(slug);
  const { projects, sessions } = await app.workers.library.read();
  const { sittings } = useLessons.of(app).getState();
  const open = useWorkbench.of(app).getState().bench?.session;
  if (open && sittings[open.projectId]?.slug === undefined) useLessons.of(app).setState({ cameFrom: open.id });
  const copies = projects.filter(({ origin }) => origin.kind === "lesson" && origin.lesson === slug);
  let begun = copies.find(({ id }) => sittings[id]?.marks.length && sittings[id].stage !== "finished");
  for (const copy of copies) if (!begun && (await holdsOnlyExerciseEdits(app, copy, sessions))) begun = copy;
  const { lesson } = readProject(files);
  if (!begun || isAfresh) await startBuiltIn(app, slug, files, lesson);
  else if (begun.id !== open?.projectId) await openProject(app, begun.id);
  if (lesson) takeUsualSettings(app, lesson);
  await keepOwnWork(
    app,
    copies.filter((copy) => isAfresh || copy !== begun).map(({ id }) => id),
  );
}

async function startBuiltIn(app: App, slug: string, files: ProjectFile[], lesson: Lesson | undefined): Promise<void> {
  const name = lesson?.title.en ?? slug;
  const { id } = await saving(app, () => app.workers.library.addProject(name, { kind: "lesson", lesson: slug }, files));
  saveSitting(app, id, newSitting(slug));
  await openFirstSession(app, id, files, lesson);
}

/** Starts or resumes the lesson of the open project. Its files are left as they are. */
export async function startOwnLesson(app: App): Promise<void> {
  const { session, files, project } = currentBench(app);
  const earlier = useLessons.of(app).getState().sittings[session.projectId];
  if (earlier && earlier.stage !== "finished") return saveSitting(app, session.projectId, { ...earlier, isOn: true });
  await openFirstSession(app, session.projectId, files, project.lesson);
  saveSitting(app, session.projectId, { ...earlier, ...newSitting(undefined) });
}

async function fingerprintOf(files: readonly ProjectFile[]): Promise<string> {
  const listing = await Promise.all(files.map(async ({ path, bytes }) => [path, await sha256(bytes)].join()));
  return sha256(encode(JSON.stringify(listing.sort())));
}

/** Starts the lesson of the project that has just been made from these shared files. */
export async function startSharedLesson(app: App, files: readonly ProjectFile[]): Promise<void> {
  const {
    session: { projectId },
    project,
  } = currentBench(app);
  const sharedAs = await fingerprintOf(files);
  await openFirstSession(app, projectId, files, project.lesson);
  saveSitting(app, projectId, { ...newSitting(undefined), sharedAs });
}

/** Opens a teacher's lesson where it was left, which may be its end. */
export async function resumeOwnLesson(app: App, projectId: string): Promise<void> {
  if (useWorkbench.of(app).getState().bench?.session.projectId !== projectId) await openProject(app, projectId);
  const sitting = useLessons.of(app).getState().sittings[projectId];
  saveSitting(app, projectId, sitting && { ...sitting, isOn: true });
}

/** False if no lesson in this browser came from these very files. */
export async function resumeSharedLesson(app: App, files: readonly ProjectFile[]): Promise<boolean> {
  const sharedAs = await fingerprintOf(files);
  const { projects } = await app.workers.library.read();
  const earlier = projects.find(({ id }) => useLessons.of(app).getState().sittings[id]?.sharedAs === sharedAs);
  if (earlier) await resumeOwnLesson(app, earlier.id);
  return earlier !== undefined;
}

export async function leaveLesson(app: App): Promise<void> {
  const { projectId } = currentBench(app).session;
  const { sittings, cameFrom } = useLessons.of(app).getState();
  const sitting = sittings[projectId];
  if (sitting && sitting.slug === undefined) return saveSitting(app, projectId, { ...sitting, isOn: false });
  const earlier = (await app.workers.library.read()).sessions.find(({ id }) => id === cameFrom);
  await (earlier ? openSession(app, earlier.id) : openAnyProject(app));
  useScreen.of(app).setState({ mode: "live" });
}

/** By path: the bytes of `to` wherever they differ from those of `from`. Where nodes were dragged is no edit. */
function differences(from: readonly ProjectFile[], to: readonly ProjectFile[]): [string, Uint8Array | null][] {
  const bytesIn = (files: readonly ProjectFile[], wanted: string): Uint8Array | null =>
    files.find(({ path }) => path === wanted)?.bytes ?? null;
  return [...new Set([...from, ...to].map(({ path }) => path))]
    .filter((path) => !isLayoutPath(path) && !sameBytes(bytesIn(from, path), bytesIn(to, path)))
    .map((path) => [path, bytesIn(to, path)]);
}

export async function editsSoFar(app: App, slug: string): Promise<Mark["edits"]> {
  const edited = differences(await bundledFiles(slug), currentBench(app).files);
  return Object.fromEntries(edited.map(([path, bytes]) => [path, bytes && decodeText(bytes).text]));
}

export async function restoreFiles(app: App, slug: string, edits: Mark["edits"]): Promise<void> {
  const wanted = [
    ...(await bundledFiles(slug)).filter(({ path }) => !Object.hasOwn(edits, path)),
    ...Object.entries(edits).flatMap(([path, text]) => (text === null ? [] : { path, bytes: encode(text) })),
  ];
  // Scenarios cannot stand in a step's way, so those that the user added stay.
  const isHarmless = (path: string): boolean => roleOf(path) === "scenario";
  const changes = differences(currentBench(app).files, wanted).filter(([path, bytes]) => bytes || !isHarmless(path));
  if (changes.length === 0) return;
  await writeFiles(app, "trying the step again", () => Object.fromEntries(changes));
  notify(app, "info", "The lesson's files are back as the step began. Undo brings your edits back.", undefined, []);
}
