import { PanelBottom, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useGuarded } from "../../app/guard/guarded";
import { useFollowing } from "../../app/import/following";
import { useIsInLesson } from "../../app/lessons/lessons";
import { useShownPanels } from "../../app/lessons/shown-panels";
import { useFindings } from "../../app/session/findings";
import { useBench, useProject, useWorkbench } from "../../app/session/workbench";
import { showForm, useScreen } from "../../app/shell/screen";
import { type Area, frontPanel, type Layout, layoutOf, PANEL_LABELS } from "../../app/shell/workspaces";
import { useApp } from "../../app/use-app";
import { FolderBanner } from "../changes/FolderBanner";
import { PastMark } from "../events/Transport";
import { GraphPanel } from "../graph/GraphPanel";
import { Banners } from "../shell/Banners";
import { Button } from "../widgets/Button";
import { Guard } from "../widgets/Guard";
import { onDemand } from "../widgets/on-demand";
import { type Tab, TabbedPanel } from "../widgets/TabbedPanel";
import { PANELS, SHEETS } from "./panels";
import type { Part } from "./Split";
import { foldCommandOf, unfoldSessionPanel } from "./session-panel";

const FollowBanner = onDemand(async () => (await import("../audit/FollowBanner")).FollowBanner);
const EditBanner = onDemand(async () => (await import("../guard/EditBanner")).EditBanner);
const FilePane = onDemand(async () => (await import("../files/FilePane")).FilePane);

export const useLayout = (): Layout =>
  layoutOf(
    useScreen(({ workspace }) => workspace),
    useShownPanels(),
  );

/** Whether each panel has something to show. One that is not listed always has. */
function useHasContent(): Record<string, boolean> {
  const { triggers, machines } = useProject();
  return {
    inspector: useScreen(({ selection }) => selection !== undefined),
    findings: useFindings(({ findingCount, callCount }) => findingCount + callCount > 0),
    problems: useWorkbench(({ importDiagnostics }) => importDiagnostics.length > 0),
    triggers: triggers.length > 0,
    machines: machines.length > 0,
    // These two are opened on request.
    context: false,
    search: false,
  };
}

export function tabOf(id: string): Tab {
  const panel = id as keyof typeof PANELS;
  return { id, label: PANEL_LABELS[panel], ...PANELS[panel] };
}

/** The tabs of an area. An empty one is left out, unless it was asked for or a lesson is open. */
export function AreaTabs({
  area,
  label,
  onPress,
  children,
}: {
  area: Area;
  label: string;
  onPress?(): void;
  children?: ReactNode;
}): ReactNode {
  const app = useApp();
  const chosen = useScreen((screen) => screen[area]);
  const [hasContent, isInLesson] = [useHasContent(), useIsInLesson()];
  const ids = (useLayout()[area] ?? []).filter((id) => isInLesson || id === chosen || hasContent[id] !== false);
  return (
    <TabbedPanel
      label={label}
      tabs={ids.map(tabOf)}
      active={frontPanel(ids, chosen)}
      onChange={(id) => useScreen.of(app).setState({ [area]: id })}
      onPress={onPress}
    >
      {children}
    </TabbedPanel>
  );
}

/** The timeline and its neighbours. `children` stand at the end of their tabs. */
export function SessionViews({ children }: { children?: ReactNode }): ReactNode {
  const app = useApp();
  const { title, shortcut, run } = foldCommandOf(app);
  return (
    <section className="pane" aria-label="Session">
      <AreaTabs area="bottomTab" label="Session views" onPress={() => unfoldSessionPanel(app)}>
        <PastMark />
        {children}
        <Button icon={PanelBottom} tip={title} shortcut={shortcut} onClick={run} />
      </AreaTabs>
    </section>
  );
}

/** Leads from what the inspector shows to its form. */
export function EditButton(): ReactNode {
  const app = useApp();
  const selection = useScreen((screen) => screen.selection);
  const isForm = useScreen(({ workspace, hasLessonForm }) => workspace === "design" || hasLessonForm);
  const isBuiltIn = useBench(({ own }) => own !== undefined);
  // A trigger and a view have a button of their own.
  if (isForm || isBuiltIn || (selection?.kind !== "skill" && selection?.kind !== "fact")) return null;
  return (
    <Button look="quiet" icon={Pencil} tip="Open its form" onClick={() => showForm(app, selection)}>
      Edit
    </Button>
  );
}

export function StageBanners(): ReactNode {
  const isFollowing = useFollowing(({ following }) => following !== undefined);
  const isGuarding = useGuarded(({ listing }) => listing !== undefined);
  return (
    <>
      <FolderBanner />
      {isGuarding && <EditBanner />}
      {isFollowing && <FollowBanner />}
      <Banners />
    </>
  );
}

/** The main pane stays laid out under a sheet, so that it comes back as it was left. */
export function Middle({ children }: { children: ReactNode }): ReactNode {
  const sheet = useScreen((screen) => screen.sheet);
  const Open = sheet && SHEETS[sheet.kind];
  return (
    <div className="middle">
      <div className="pane" inert={sheet !== undefined}>
        {children}
      </div>
      {Open && (
        <div className="pane" data-closable>
          <FolderBanner />
          <Guard key={sheet.kind} name={sheet.kind}>
            <Open id={sheet.id} />
          </Guard>
        </div>
      )}
    </div>
  );
}

/** The graph, and the open file beside it. */
export function useGraphParts(): (Part | undefined)[] {
  const openFile = useScreen((screen) => screen.openFile);
  const graph = (
    <Middle>
      <GraphPanel>
        <StageBanners />
      </GraphPanel>
    </Middle>
  );
  return [
    { name: "graph", least: 240, content: graph },
    openFile && { name: "file", size: "42%", least: 220, content: <FilePane place={openFile} /> },
  ];
}
