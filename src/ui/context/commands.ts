import type { Command } from "../../app/shell/commands";
import { showSheet } from "../../app/shell/screen";

export const showContext = (tab: "registers" | "views" | "tokens"): void => showSheet({ kind: "context", id: tab });

const group = "Context";

export const CONTEXT_COMMANDS: readonly Command[] = [
  { group, title: "Show the registers: the prompt that a model reads", run: () => showContext("registers") },
  { group, title: "Show the views side by side", run: () => showContext("views") },
  { group, title: "Chart the tokens of this session", run: () => showContext("tokens") },
];
