import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import type { App } from "../app/app";
import { useWorkbench } from "../app/session/workbench";
import { AppContext } from "../app/use-app";
import { Notices } from "./shell/Notices";
import { Guard } from "./widgets/Guard";
import { Empty } from "./widgets/Section";
import { TermCard } from "./widgets/TermCard";
import { Workbench } from "./workspaces/Workbench";

function WorkbenchOnceOpen(): ReactNode {
  const isOpen = useWorkbench(({ bench }) => bench !== undefined);
  const failure = useWorkbench(({ startFailure }) => startFailure);
  if (isOpen) return <Workbench />;
  return (
    <main className="pane">
      <Empty>{failure === undefined ? "Opening Worldbench…" : `Worldbench could not start. ${failure}`}</Empty>
    </main>
  );
}

/** All that is on screen for one app. */
export function Page({ app }: { app: App }): ReactNode {
  return (
    <AppContext value={app}>
      <Tooltip.Provider delayDuration={350}>
        <Guard name="workbench" shape="bar">
          <WorkbenchOnceOpen />
        </Guard>
        <Notices />
        <Guard name="explanation" shape="floating">
          <TermCard />
        </Guard>
      </Tooltip.Provider>
    </AppContext>
  );
}
