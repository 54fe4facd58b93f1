import type { Panel } from "../../model";
import { appStore } from "../app-store";
import type { Workspace } from "../shell/screen";

/** The workspace of the step on screen, and the panels that it asks for there. Undefined shows them all. */
export const useShownPanels = appStore<{ workspace?: Workspace; panels?: readonly Panel[] }>(() => ({}));
