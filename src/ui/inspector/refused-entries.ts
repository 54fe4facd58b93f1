import type { App } from "../../app/app";
import { appStore } from "../../app/app-store";
import { notify, withdrawNotice } from "../../app/shell/notices";

/** Which box of which form. */
export interface EntryPlace {
  /** The same whenever the box is shown, and unique in its project. */
  id: string;
  /** What the form is about, such as a fact's name. */
  owner: string;
  /** Opens the form again. */
  show?(): void;
}

interface RefusedEntry {
  text: string;
  problem: string;
  /** What the box held when the text was typed. Once that changes, the refusal is out of date. */
  over: string | undefined;
  /** What was said when its form went out of view. */
  notice?: string;
}

/** Text that was not applied, by project and box. It outlives its form, so selecting something else loses nothing. */
export const useRefusedEntries = appStore<Readonly<Record<string, RefusedEntry | undefined>>>(() => ({}));

export function setRefused(app: App, key: string, entry: RefusedEntry | undefined): void {
  const held = useRefusedEntries.of(app).getState()[key];
  if (held?.notice) withdrawNotice(app, held.notice);
  if (held || entry) useRefusedEntries.of(app).setState({ [key]: entry });
}

/** Says that a box which is out of view holds refused text, if it does. */
export function announceRefused(app: App, key: string, label: string, { owner, show }: EntryPlace): void {
  const entry = useRefusedEntries.of(app).getState()[key];
  if (!entry) return;
  const notice = `${owner}, ${label}: “${entry.text}” was not applied. ${entry.problem}`;
  setRefused(app, key, { ...entry, notice });
  notify(app, "warning", notice, show && { label: "Show", run: show });
}

export function withdrawAnnouncement(app: App, key: string): void {
  const entry = useRefusedEntries.of(app).getState()[key];
  if (entry?.notice) setRefused(app, key, { ...entry, notice: undefined });
}
