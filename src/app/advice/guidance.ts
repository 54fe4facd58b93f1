import { appStore } from "../app-store";

/** What the Navigator currently advises, as far as the graph and the lists show it. */
interface Guidance {
  /** The recommended skill. */
  next: string | undefined;
  /** The skills still to run, in order. In Map mode, the route from the project's start. */
  route: readonly string[];
}

export const useGuidance = appStore<Guidance>(() => ({ next: undefined, route: [] }));
