import { useEffect } from "react";
import type { App } from "../app";
import { appStore } from "../app-store";
import { useApp } from "../use-app";

/** What the user has done that IndexedDB does not hold yet. While there is any, the mark does not say "Saved". */
interface Unstored {
  /** Edits, imports, and typing in the text editor, that are on their way. */
  edits: number;
  /** Editors whose typing could not be stored. */
  refused: number;
  /** Form fields whose text waits for Enter, or was refused. */
  fields: number;
}

export const useUnstored = appStore<Unstored>(() => ({ edits: 0, refused: 0, fields: 0 }));

/** Counts one more until the function that it gives is called. */
export function markUnstored(app: App, kind: keyof Unstored): () => void {
  const add = (count: number): void => useUnstored.of(app).setState((unstored) => ({ [kind]: unstored[kind] + count }));
  add(1);
  return () => add(-1);
}

export const whileUnstored = <T>(app: App, work: Promise<T>): Promise<T> => work.finally(markUnstored(app, "edits"));

/** For every field that edits the project: the mark, and a tab that is closed, know of text that is only on screen. */
export function useUnappliedText(isUnapplied: boolean): void {
  const app = useApp();
  useEffect(() => {
    if (!isUnapplied) return;
    const [unmark, listening] = [markUnstored(app, "fields"), new AbortController()];
    app.window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal: listening.signal });
    return () => {
      unmark();
      listening.abort();
    };
  }, [isUnapplied]);
}
