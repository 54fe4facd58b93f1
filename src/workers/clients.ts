import { type AnalysisClient, analysisClient } from "./analysis/analysis-client";
import { type AskContext, contextClient } from "./context/context-client";
import { type LayoutClient, layoutClient } from "./layout/layout-client";
import { type PlannerLane, plannerLanes } from "./planner/planner-client";
import { type SessionClient, sessionClient } from "./session/session-client";
import type { StartWorker } from "./start-worker";

/** The workers that last as long as the page. Those that answer once are started by whoever asks. */
export interface Workers extends SessionClient, LayoutClient {
  analysis: AnalysisClient;
  askContext: AskContext;
  newPlannerLane(): PlannerLane;
}

/** Starts the session's worker. Each of the others starts with its first question. */
export const connectWorkers = (start: StartWorker): Workers => ({
  ...sessionClient(start),
  analysis: analysisClient(start),
  askContext: contextClient(start),
  newPlannerLane: plannerLanes(start),
  ...layoutClient(start),
});
