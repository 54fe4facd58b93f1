import { create } from "zustand";

export interface Notice {
  id: number;
  tone: "info" | "warning" | "error";
  text: string;
  action?: { label: string; run(): void };
}

/** Long work that can be given up. `fraction` is undefined while its size is unknown. */
export interface Progress {
  label: string;
  fraction?: number;
  cancel?(): void;
}

export const useNotices = create<{ notices: Notice[]; progress: Progress | undefined }>(() => ({
  notices: [],
  progress: undefined,
}));

const INFO_SHOWN_MS = 7000;
const MOST_NOTICES = 3;
let lastId = 0;

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

/** Warnings and errors stay until they are dismissed. */
export function notify(tone: Notice["tone"], text: string, action?: Notice["action"]): void {
  const id = ++lastId;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), { id, tone, text, action }].slice(-MOST_NOTICES),
  }));
  if (tone === "info") setTimeout(() => dismissNotice(id), INFO_SHOWN_MS);
}

/** How Chromium, Firefox and Safari word a failed import(). They do not try it again until a reload. */
const UNLOADED = /dynamically imported module|Importing a module script failed/;

export function describeError(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  if (UNLOADED.test(text))
    return "This part of Worldbench could not be loaded. Check the connection, or start the command again, then reload the page.";
  return /quota/i.test(`${(error as Error | undefined)?.name} ${text}`)
    ? "The browser's storage is full, so this was not saved. Export what you need, then delete a session or project."
    : text;
}

/** For the end of a chain that nobody awaits: a failure is shown instead of lost. */
export function reportFailure(work: Promise<unknown>): void {
  work.catch((error: unknown) => notify("error", describeError(error)));
}

export const showProgress = (progress: Progress | undefined): void => useNotices.setState({ progress });

export async function withProgress<T>(progress: Progress, work: () => Promise<T>): Promise<T> {
  showProgress(progress);
  try {
    return await work();
  } finally {
    showProgress(undefined);
  }
}
