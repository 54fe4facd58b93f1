import { create } from "zustand";
import { persist } from "zustand/middleware";
import { toggled } from "../../model";
import type { Objective, Policy } from "../../planner";
import type { Breakpoints } from "../../simulation";

interface NavigatorSettings {
  policy: Policy;
  /** The longest that one search may take. */
  budgetMs: number;
  stopsOnFailure: boolean;
}

/** Per browser, and safe to lose. */
export const useNavigatorSettings = create<NavigatorSettings>()(
  persist((): NavigatorSettings => ({ policy: "cost", budgetMs: 5000, stopsOnFailure: false }), {
    name: "worldbench.navigator",
    version: 1,
  }),
);

/** What a search minimises. The greedy policy makes none, so its routes are measured by cost. */
export const objectiveOf = (policy: Policy): Objective => (policy === "steps" ? "steps" : "cost");

export const NO_BREAKPOINTS: Breakpoints = { skills: [], facts: [], replan: false };

/** Those of the open project. */
export const useBreakpoints = create<Breakpoints>(() => NO_BREAKPOINTS);

export function toggleBreakpoint(kind: "skills" | "facts", name: string): void {
  useBreakpoints.setState((breakpoints) => ({ [kind]: toggled(breakpoints[kind], name) }));
}
