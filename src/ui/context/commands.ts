import { type App, perApp } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { showSheet } from "../../app/shell/screen";

export const showContext = (app: App, tab: "registers" | "views" | "tokens"): void =>
  showSheet(app, { kind: "context", id: tab });

const group = "Context";

export const contextCommandsOf = perApp((app): readonly Command[] => [
  { group, title: "Show the registers: the prompt that a model reads", run: () => showContext(app, "registers") },
  { group, title: "Show the views side by side", run: () => showContext(app, "views") },
  { group, title: "Chart the tokens of this session", run: () => showContext(app, "tokens") },
]);
