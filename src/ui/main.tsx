import "./storage/blocked-site-data";
import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./widgets/widgets.css";
import "./shell/shell.css";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { startAdvice } from "../app/advice/advice";
import { currentAnalysis } from "../app/project/analysis";
import { useWorkbench } from "../app/session/workbench";
import { startWorkbench } from "../app/start";
import { prepareForOffline } from "../app/storage/offline";
import { Notices } from "./shell/Notices";
import { followTheme } from "./shell/theme";
import { showBidiControlsAsMarks } from "./widgets/bidi";
import { Guard } from "./widgets/Guard";
import { Empty } from "./widgets/Section";
import { TermCard } from "./widgets/TermCard";
import { Workbench } from "./workspaces/Workbench";

function Page(): ReactNode {
  const isOpen = useWorkbench(({ bench }) => bench !== undefined);
  const failure = useWorkbench(({ startFailure }) => startFailure);
  if (isOpen) return <Workbench />;
  return (
    <main className="pane">
      <Empty>{failure === undefined ? "Opening Worldbench…" : `Worldbench could not start. ${failure}`}</Empty>
    </main>
  );
}

followTheme();
showBidiControlsAsMarks();
createRoot(document.getElementById("root") as HTMLElement).render(
  <Tooltip.Provider delayDuration={350}>
    <Guard name="workbench" shape="bar">
      <Page />
    </Guard>
    <Notices />
    <Guard name="explanation" shape="floating">
      <TermCard />
    </Guard>
  </Tooltip.Provider>,
);
// The first analysis is the last thing that the first screen waits for.
void currentAnalysis().then(prepareForOffline);
// A top-level await here would make the bundler split the page into some eighty more files.
void startWorkbench().then(() => {
  if (useWorkbench.getState().bench) startAdvice();
});
