import { appStore } from "../../../app/app-store";
import type { Project } from "../../../model";
import { RELATED } from "./project-diagram";

/** Narrows the graph to what is within `steps` skills of a node, or to what the goal needs. */
export type Focus = { on: "node"; id: string; name: string; steps: number } | { on: "goal" };

export interface GraphView {
  showsFacts: boolean;
  showsSuggestions: boolean;
  /** The relations that are switched on; undefined until the user chooses. */
  relations: readonly string[] | undefined;
  focus: Focus | undefined;
}

export const useGraphView = appStore<GraphView>(() => ({
  showsFacts: true,
  showsSuggestions: true,
  relations: undefined,
  focus: undefined,
}));

/** With no skills to draw, the stated edges are the graph. */
export const shownRelations = (project: Project, chosen: GraphView["relations"]): readonly string[] =>
  chosen ?? (project.skills.size > 0 ? [RELATED] : [...new Set(project.edges.map(({ relation }) => relation))]);
