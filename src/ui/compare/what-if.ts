import { create } from "zustand";
import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { showDialog, useScreen } from "../../app/shell/screen";

export type Alteration = "drop" | "change" | "add";

/** The event that the what-if dialog is about. */
export const useWhatIf = create<{ seq: number; alteration: Alteration }>(() => ({ seq: 1, alteration: "change" }));

export function askWhatIf(seq: number, alteration: Alteration): void {
  useWhatIf.setState({ seq, alteration });
  showDialog("what-if");
}

function eventInHand(): number {
  const { selection } = useScreen.getState();
  return selection?.kind === "event" ? Number(selection.id) : Math.max(1, currentBench().world.position);
}

export const COMPARE_COMMANDS: readonly Command[] = [
  { group: "Project", title: "What if this event had been different?", run: () => askWhatIf(eventInHand(), "change") },
  { group: "Project", title: "Compare with another session", run: () => showDialog("compare") },
];
