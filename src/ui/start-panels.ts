import type { App } from "../app/app";
import { prefetchChangesDialog } from "./changes/commands";
import { keepSceneCurrent } from "./graph/canvas/scene";
import { keepArrangementPerProject } from "./graph/layout/arrangement";
import { offerBackupWhenFull } from "./storage/commands";
import { settleAcceptedSuggestions } from "./suggestions/decisions";
import { keepViewportCurrent } from "./timeline/viewport";
import { fitSessionPanel } from "./workspaces/session-panel";

/** Makes the panels' own state follow the app, whether or not they are on screen. */
export function startPanels(app: App): void {
  prefetchChangesDialog(app);
  keepSceneCurrent(app);
  keepArrangementPerProject(app);
  offerBackupWhenFull(app);
  settleAcceptedSuggestions(app);
  keepViewportCurrent(app);
  fitSessionPanel(app);
}
