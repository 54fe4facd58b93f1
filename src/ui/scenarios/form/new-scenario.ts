import { askForNewFile } from "../../editor/item-questions";

export const askForNewScenario = (): Promise<void> => askForNewFile();
export const askToKeepAsScenario = (): Promise<void> => askForNewFile();
