import type { Panel } from "../../model";
import { appStore } from "../app-store";

/** The workspace of the step on screen, and the panels that it asks for there. Undefined shows them all. */
export const useShownPanels = appStore<{ workspace?: "design" | "simulate" | "debug"; panels?: readonly Panel[] }>(
  () => ({}),
);
