import { type App, perApp } from "../../../app/app";
import type { Command } from "../../../app/shell/commands";
import type { ModelStride } from "../../../simulation";
import { showContext } from "../commands";

const group = "Model";

const advance = (app: App, stride: ModelStride) => async (): Promise<void> => {
  showContext(app, "registers");
  (await import("../../../app/model/run")).advanceModel(app, stride);
};

const show = (app: App, dialog: "settings" | "gate") => async (): Promise<void> => {
  showContext(app, "registers");
  (await import("../../../app/model/proposer")).showProposerDialog(app, dialog);
};

export const proposerCommandsOf = perApp((app): readonly Command[] => [
  { group, title: "Step the model one phase", run: advance(app, "phase") },
  { group, title: "Step the model one cycle", run: advance(app, "cycle") },
  { group, title: "Run the model", run: advance(app, "run") },
  { group, title: "Stop the model", run: async () => (await import("../../../app/model/run")).stopModel(app) },
  { group, title: "Choose who proposes: a simulation, you, or an endpoint", run: show(app, "settings") },
  { group, title: "Compare the gate on and off", run: show(app, "gate") },
]);
