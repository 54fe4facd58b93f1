import { toggled } from "../../model";
import type { Objective, Policy } from "../../planner";
import type { Breakpoints } from "../../simulation";
import type { App } from "../app";
import { appStore, persistedStore } from "../app-store";

interface NavigatorSettings {
  policy: Policy;
  /** The longest that one search may take. */
  budgetMs: number;
  stopsOnFailure: boolean;
}

/** Per browser, and safe to lose. */
export const useNavigatorSettings = persistedStore<NavigatorSettings>(
  (): NavigatorSettings => ({ policy: "cost", budgetMs: 5000, stopsOnFailure: false }),
  {
    name: "worldbench.navigator",
    version: 1,
  },
);

/** What a search minimises. The greedy policy makes none, so its routes are measured by cost. */
export const objectiveOf = (policy: Policy): Objective => (policy === "steps" ? "steps" : "cost");

export const NO_BREAKPOINTS: Breakpoints = { skills: [], facts: [], replan: false };

/** Those of the open project. */
export const useBreakpoints = appStore<Breakpoints>(() => NO_BREAKPOINTS);

export function toggleBreakpoint(app: App, kind: "skills" | "facts", name: string): void {
  useBreakpoints.of(app).setState((breakpoints) => ({ [kind]: toggled(breakpoints[kind], name) }));
}
