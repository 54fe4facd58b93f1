import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { App } from "../../app/app";
import { useRecordings } from "../../app/overview/recordings";
import { useProject, useWorkbench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { onDemand } from "../widgets/on-demand";
import { Canvas } from "./canvas/Canvas";
import { editCommandsOf, exploreCommandsOf } from "./commands";
import { CanvasMenu } from "./editing/CanvasMenu";
import { NewNodeForm } from "./editing/NewNodeForm";
import { Picker } from "./editing/Picker";
import { closePopup, usePopup } from "./editing/popups";
import { FocusBanner, Invitation, LayoutProblem, LayoutProgress, SelectionNote } from "./GraphNotes";
import { GraphToolbar, ZoomButtons } from "./GraphToolbar";
import { keepArranged, useArrangement } from "./layout/arrangement";
import { boardOf } from "./layout/board";
import "./graph.css";
import "./canvas/canvas.css";

const LinkEditor = onDemand(async () => (await import("./editing/LinkEditor")).LinkEditor);
const MembersPopover = onDemand(async () => (await import("./editing/MembersPopover")).MembersPopover);
const ParameterDialog = onDemand(async () => (await import("../objects/ParameterDialog")).ParameterDialog);
const SuggestionPopover = onDemand(async () => (await import("./editing/SuggestionPopover")).SuggestionPopover);
const SkillUseCounter = onDemand(async () => (await import("../skill-use/SkillUseCounter")).SkillUseCounter);
const UnfollowedRename = onDemand(async () => (await import("./editing/UnfollowedRename")).UnfollowedRename);
const UsesDialog = onDemand(async () => (await import("./editing/UsesDialog")).UsesDialog);

const NO_BOARD = boardOf({ nodes: new Map(), edges: [] }, () => undefined);

function OpenPopup(): ReactNode {
  const [app, { skills }] = [useApp(), useProject()];
  const { popup, count } = usePopup();
  if (popup?.type === "parameter") {
    const skill = skills.get(popup.skill);
    return (
      skill && (
        <ParameterDialog key={count} skill={skill} object={popup.object} onClose={() => closePopup(app, popup)} />
      )
    );
  }
  if (popup?.type === "new") return <NewNodeForm key={count} popup={popup} />;
  if (popup?.type === "link") return <LinkEditor key={count} popup={popup} />;
  if (popup?.type === "suggestions") return <SuggestionPopover key={count} popup={popup} />;
  if (popup?.type === "members") return <MembersPopover key={count} popup={popup} />;
  if (popup?.type === "menu") return <CanvasMenu key={count} popup={popup} />;
  if (popup?.type === "uses") return <UsesDialog key={count} popup={popup} />;
  return popup && <Picker key={count} popup={popup} />;
}

/** A Mac's delete key is Backspace, and + needs Shift on many keyboards. */
function onSecondKey(app: App, { key, target, currentTarget, ctrlKey, metaKey }: KeyboardEvent): void {
  const command =
    key === "Backspace" ? editCommandsOf(app).remove : key === "=" ? exploreCommandsOf(app).zoomIn : undefined;
  if (command && !ctrlKey && !metaKey && currentTarget.contains(target as Node))
    reportFailure(app, Promise.resolve(command.run()));
}

/** `children` are banners, shown between the toolbar and the canvas. */
export function GraphPanel({ children }: { children: ReactNode }): ReactNode {
  const app = useApp();
  const frame = useRef<HTMLDivElement>(null);
  const board = useArrangement((arrangement) => arrangement.board);
  const isBehind = useArrangement((arrangement) => arrangement.isBehind);
  const hasRenames = useWorkbench(({ library, bench }) =>
    library.projects.some(({ id, renames }) => id === bench?.session.projectId && renames.length > 0),
  );
  const hasRecordings = useRecordings().length > 0;
  const isDesign = useScreen(({ workspace }) => workspace === "design");
  const projectId = useWorkbench(({ bench }) => bench?.session.projectId);
  useEffect(() => keepArranged(app), [projectId]);
  return (
    <section className="pane" aria-label="Graph">
      <GraphToolbar />
      {children}
      <LayoutProblem />
      <FocusBanner />
      {hasRecordings && isDesign && <SkillUseCounter />}
      {hasRenames && <UnfollowedRename />}
      <div
        ref={frame}
        className="graph-canvas"
        role="application"
        aria-label="Canvas"
        aria-description="Arrow keys move between nodes. Question mark lists the other keys."
        aria-busy={isBehind}
        data-large={board?.isLarge}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the canvas is one tab stop, within which the arrow keys move.
        tabIndex={0}
        onKeyDown={(given) => onSecondKey(app, given)}
      >
        <Canvas board={board ?? NO_BOARD} frame={frame} />
        {board?.placed.size === 0 ? <Invitation /> : <ZoomButtons />}
        <SelectionNote />
        <LayoutProgress />
        <OpenPopup />
      </div>
    </section>
  );
}
