import { type App, perApp } from "../app";
import { appStore } from "../app-store";

export interface Notice {
  id: number;
  tone: "info" | "warning" | "error";
  text: string;
  action?: { label: string; run(): void };
  /** What ends it, besides being dismissed. */
  endsWhen: readonly NoticeEnding[];
  shownAt: number;
}

/** Another session was opened; the user edited or acted again; a write succeeded after one had failed. */
export type NoticeEnding = "session-left" | "moved-on" | "stored";

export const useNotices = appStore<{ notices: Notice[] }>(() => ({ notices: [] }));

const TIME_TO_READ_MS = 7000;
const MOST_NOTICES = 3;

const stateOf = perApp(() => ({ lastId: 0, whenFull: undefined as Notice["action"] }));

export function dismissNotice(app: App, id: number): void {
  useNotices.of(app).setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

const FULL = "The browser's storage is full, so this was not saved. Back up, then delete a session or project";
const NOT_LOADED =
  "This part of Worldbench could not be loaded. Check the connection, or start the command again, then reload the page";

/** The button of every notice that says that the storage is full. */
export function offerWhenFull(app: App, action: Notice["action"]): void {
  stateOf(app).whenFull = action;
}

export function withdrawNotice(app: App, text: string): void {
  useNotices.of(app).setState(({ notices }) => ({ notices: notices.filter((notice) => notice.text !== text) }));
}

/** One that the user has moved on from is still left for long enough to be read. */
export function withdrawNotices(app: App, ending: NoticeEnding): void {
  for (const { id, endsWhen, shownAt } of useNotices.of(app).getState().notices) {
    if (!endsWhen.includes(ending)) continue;
    const waitMs = ending === "moved-on" ? shownAt + TIME_TO_READ_MS - app.clock.now() : 0;
    if (waitMs > 0) setTimeout(() => dismissNotice(app, id), waitMs);
    else dismissNotice(app, id);
  }
}

/** An error with a button of its own may hold the only way to save something, so it waits for the user. */
function endingsOf(tone: Notice["tone"], text: string, action: Notice["action"]): NoticeEnding[] {
  if (text.includes(NOT_LOADED) || (tone === "error" && action)) return [];
  return text.includes(FULL) ? ["stored"] : ["session-left", "moved-on"];
}

/** A notice speaks of the open session. Give `endsWhen` for one that must outlast the opening of another. */
export function notify(
  app: App,
  tone: Notice["tone"],
  text: string,
  given?: Notice["action"],
  endsWhen: readonly NoticeEnding[] = endingsOf(tone, text, given),
): void {
  const state = stateOf(app);
  // A browser remembers that a module failed to load, so only a reload tries it again.
  const reload = { label: "Reload", run: (): void => app.location.reload() };
  const action = given ?? (text.includes(FULL) ? state.whenFull : text.includes(NOT_LOADED) ? reload : undefined);
  const notice = { id: ++state.lastId, tone, text, action, endsWhen, shownAt: app.clock.now() };
  useNotices.of(app).setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== text), notice].slice(-MOST_NOTICES),
  }));
  if (tone === "info") setTimeout(() => dismissNotice(app, notice.id), TIME_TO_READ_MS);
}

/** How browsers word a failed import(), and Vite a failed style sheet. */
const UNLOADED = /dynamically imported module|importing a module script|unable to preload/i;

export function describeError(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  if (UNLOADED.test(text)) return `${NOT_LOADED}.`;
  const named = `${(error as Error | undefined)?.name} ${text}`;
  // By the error's name, because a file or a model's endpoint may speak of a quota too.
  if (/QuotaExceeded|FILE_ERROR_NO_SPACE/.test(named)) return `${FULL}.`;
  return /DatabaseClosedError|MissingAPIError/.test(named)
    ? "This needs the browser's storage, which this tab cannot use."
    : text;
}

/** Told by its name, because an error that has been through a worker has lost its class. */
const CANCELLED = "Cancelled";

export const cancellation = (message: string): Error => Object.assign(new Error(message), { name: CANCELLED });

export const isCancellation = (error: unknown): boolean => error instanceof Error && error.name === CANCELLED;

/** `lead` goes before the cause. What the user cancelled has not failed. */
export function showFailure(app: App, error: unknown, lead = ""): void {
  if (!isCancellation(error)) notify(app, "error", lead + describeError(error));
}

/** For the end of a chain that nobody awaits: a failure is shown instead of lost. */
export function reportFailure(app: App, work: Promise<unknown>): void {
  work.catch((error) => showFailure(app, error));
}
