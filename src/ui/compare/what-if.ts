import { type App, perApp } from "../../app/app";
import { appStore } from "../../app/app-store";
import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { showDialog, useScreen } from "../../app/shell/screen";

export type Alteration = "drop" | "change" | "add";

/** The event that the what-if dialog is about. */
export const useWhatIf = appStore<{ seq: number; alteration: Alteration }>(() => ({ seq: 1, alteration: "change" }));

export function askWhatIf(app: App, seq: number, alteration: Alteration): void {
  useWhatIf.of(app).setState({ seq, alteration });
  showDialog(app, "what-if");
}

function eventInHand(app: App): number {
  const { selection } = useScreen.of(app).getState();
  return selection?.kind === "event" ? Number(selection.id) : Math.max(1, currentBench(app).world.position);
}

export const compareCommandsOf = perApp((app): readonly Command[] => [
  {
    group: "Project",
    title: "What if this event had been different?",
    run: () => askWhatIf(app, eventInHand(app), "change"),
  },
  { group: "Project", title: "Compare with another session", run: () => showDialog(app, "compare") },
]);
