import type { App } from "../app";
import { BUILT_IN_RULES, builtInRuleFiles } from "./rule-set";

const RULES_OF_0_1 = {
  example: BUILT_IN_RULES,
  path: "world.yaml",
  hash: "2d64e13d62747e98e5c2ee807c84a7c143bb5d6ad1d1dcb3dee5c838b5d3fd24",
};

/** Gives today's rules to a browser that stored those of version 0.1 and never edited them. */
export async function upgradeBuiltInRules(app: App): Promise<void> {
  if (!(await app.workers.library.holdsShipped(RULES_OF_0_1))) return;
  const file = (await builtInRuleFiles()).find(({ path }) => path === RULES_OF_0_1.path);
  if (file) await app.workers.library.replaceShipped(RULES_OF_0_1, file.bytes);
}
