import type { Command } from "../../../app/shell/commands";
import type { ModelStride } from "../../../simulation";
import { showContext } from "../commands";

const group = "Model";

const advance = (stride: ModelStride) => async (): Promise<void> => {
  showContext("registers");
  (await import("../../../app/model/run")).advanceModel(stride);
};

const show = (dialog: "settings" | "gate") => async (): Promise<void> => {
  showContext("registers");
  (await import("../../../app/model/proposer")).showProposerDialog(dialog);
};

export const PROPOSER_COMMANDS: readonly Command[] = [
  { group, title: "Step the model one phase", run: advance("phase") },
  { group, title: "Step the model one cycle", run: advance("cycle") },
  { group, title: "Run the model", run: advance("run") },
  { group, title: "Stop the model", run: async () => (await import("../../../app/model/run")).stopModel() },
  { group, title: "Choose who proposes: a simulation, you, or an endpoint", run: show("settings") },
  { group, title: "Compare the gate on and off", run: show("gate") },
];
