import type { App } from "../app";
import { showWorkspace } from "../shell/screen";
import { writeFiles } from "./editing";
import { builtInRuleFiles, chooseRuleSet } from "./rule-set";

const WORLD_PATH = "world.yaml";

/** Makes the built-in rules those of a project that has none, and shows them in Design. */
export async function copyBuiltInRules(app: App): Promise<void> {
  const world = (await builtInRuleFiles()).find(({ path }) => path === WORLD_PATH);
  if (!world) return;
  await writeFiles(app, "copying the built-in rules", () => ({ [WORLD_PATH]: world.bytes }));
  chooseRuleSet(app, "own");
  showWorkspace(app, "design");
}
