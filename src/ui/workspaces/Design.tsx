import { ChevronDown, ChevronUp } from "lucide-react";
import type { ReactNode } from "react";
import { useBench } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { goalOf } from "../../world";
import { useProblems } from "../files/ProblemCount";
import { Navigator } from "../navigator/Navigator";
import { useSuggestions } from "../suggestions/decisions";
import { Button } from "../widgets/Button";
import { TabbedPanel } from "../widgets/TabbedPanel";
import { tabOf, useGraphParts, useLayout } from "./areas";
import { PANELS } from "./panels";
import { Sidebar } from "./Sidebar";
import { Split } from "./Split";

/** Problems and suggestions. Closed, it is only their tabs. */
function Drawer({ open }: { open: string | undefined }): ReactNode {
  const app = useApp();
  const { open: suggested, dismissed } = useSuggestions();
  const hasProblems = useProblems().length > 0;
  const isEmpty: Record<string, boolean> = { suggestions: suggested.length + dismissed.length === 0 };
  const ids = (useLayout().bottomTab ?? []).filter((id) => id === open || !isEmpty[id]);
  const show = (bottomTab: string): void => useScreen.of(app).setState({ bottomTab });
  const first = (!hasProblems && ids[1]) || "problems";
  return (
    <section className="pane drawer" aria-label="Problems and suggestions" data-open={open !== undefined}>
      <TabbedPanel label="Problems and suggestions" tabs={ids.map(tabOf)} active={open ?? ""} onChange={show}>
        <Button
          icon={open ? ChevronDown : ChevronUp}
          tip={open ? "Close the drawer" : "Open the drawer"}
          onClick={() => show(open ? "" : first)}
        />
      </TabbedPanel>
    </section>
  );
}

/** The canvas, with the project on its left, and the selection's form and the plan on its right. */
export function Design(): ReactNode {
  const bottomTab = useScreen((screen) => screen.bottomTab);
  const hasGoal = useBench(({ project, world }) => goalOf(project, world).length > 0);
  const open = useLayout().bottomTab?.find((id) => id === bottomTab);
  const stage = (
    <div className="pane stage">
      <Split id="design-stage" orientation="horizontal" parts={useGraphParts()} />
    </div>
  );
  const work = (
    <div className="pane">
      <Split
        id="design-rows"
        orientation="vertical"
        parts={[
          { name: "stage", least: 160, content: stage },
          open !== undefined && { name: "drawer", size: "38%", least: 120, content: <Drawer open={open} /> },
        ]}
      />
      {open === undefined && <Drawer open={open} />}
    </div>
  );
  const form = (
    <section className="pane" aria-label="Inspector" data-panel="inspector">
      <PANELS.inspector.Panel />
    </section>
  );
  const right = (
    <Split
      id="design-right"
      orientation="vertical"
      parts={[
        { name: "form", least: 140, content: form },
        hasGoal && { name: "plan", size: "36%", least: 80, content: <Navigator /> },
      ]}
    />
  );
  return (
    <Split
      id="design"
      orientation="horizontal"
      parts={[
        { name: "project", size: innerWidth > 1600 ? 240 : 184, least: 130, content: <Sidebar /> },
        { name: "work", least: 320, content: work },
        { name: "selection", size: innerWidth > 1600 ? 420 : 340, least: 300, content: right },
      ]}
    />
  );
}
