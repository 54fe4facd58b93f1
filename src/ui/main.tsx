import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./widgets/widgets.css";
import "./shell/shell.css";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { startAdvice } from "../app/advice";
import { startWorkbench } from "../app/start";
import { useWorkbench } from "../app/workbench";
import { ShareOffer } from "./share/ShareOffer";
import { Notices } from "./shell/Notices";
import { followTheme } from "./shell/theme";
import { Workbench } from "./shell/Workbench";
import { Empty } from "./widgets/Section";
import { TermCard } from "./widgets/TermCard";

function Page(): ReactNode {
  const isOpen = useWorkbench(({ bench }) => bench !== undefined);
  const failure = useWorkbench(({ startFailure }) => startFailure);
  if (isOpen) return <Workbench />;
  return (
    <main className="pane">
      <Empty>
        {failure === undefined
          ? "Opening Worldbench…"
          : `Worldbench could not start: ${failure} It keeps its work in this browser's IndexedDB, so check that site data is allowed, then reload.`}
      </Empty>
    </main>
  );
}

followTheme();
createRoot(document.getElementById("root") as HTMLElement).render(
  <Tooltip.Provider delayDuration={350}>
    <Page />
    <ShareOffer />
    <Notices />
    <TermCard />
  </Tooltip.Provider>,
);
await startWorkbench();
if (useWorkbench.getState().bench) startAdvice();
