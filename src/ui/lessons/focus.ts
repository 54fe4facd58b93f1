import type { App } from "../../app/app";
import { showWorkspace } from "../../app/shell/screen";

/** For a text that has just appeared, so that a screen reader reads it. It would close a menu that is in use. */
export function focusUnlessInMenu(text: HTMLElement | null): void {
  if (!document.querySelector('[role="menu"]')) text?.focus();
}

/** On the way forward if there is one, else on the step's text. With no lesson open, it lists them. */
export function focusLesson(app: App): void {
  const target =
    document.querySelector<HTMLElement>(".lesson-go") ?? document.querySelector<HTMLElement>(".lesson-say");
  if (target) target.focus();
  else showWorkspace(app, "learn");
}
