import type { App } from "../../app/app";
import { redo, undo } from "../../app/project/editing";
import { matchesShortcut } from "../../app/shell/commands";

/** The move through the project's history that a keystroke asks for, if any. */
export function historyMove(app: App, stroke: KeyboardEvent): (() => Promise<void>) | undefined {
  if (stroke.isComposing) return undefined;
  if (matchesShortcut("Mod+z", stroke)) return () => undo(app);
  return matchesShortcut("Mod+Shift+z", stroke) || matchesShortcut("Mod+y", stroke) ? () => redo(app) : undefined;
}
