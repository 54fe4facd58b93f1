import {
  Check,
  ChevronDown,
  CirclePlus,
  Focus,
  type LucideIcon,
  Maximize,
  Redo2,
  Search,
  SquarePlus,
  Undo2,
  WandSparkles,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { redo, undo, useHistory } from "../../app/project/editing";
import { useProject } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { toggled } from "../../model";
import { Button } from "../widgets/Button";
import { Menu, MenuItem, MenuLabel } from "../widgets/Menu";
import { Segmented } from "../widgets/Segmented";
import { editCommandsOf, exploreCommandsOf } from "./commands";
import { shownRelations, useGraphView } from "./diagram/graph-view";
import { RELATED, statedRelations } from "./diagram/project-diagram";
import { CommandItems } from "./editing/CanvasMenu";

const MEANINGS: Record<string, string> = {
  COMPLETED: "what a finished skill set",
  BLOCKED_BY: "what a failure holds up",
  [RELATED]: "named as related, not required",
};

function CommandButton({
  command,
  icon,
  children,
}: {
  command: Command;
  icon: LucideIcon;
  children?: string;
}): ReactNode {
  const { title, shortcut, run } = command;
  return (
    <Button look="quiet" icon={icon} tip={title} aria-label={title} shortcut={shortcut} onClick={run}>
      {children && <span className="roomy-only">{children}</span>}
    </Button>
  );
}

function HistoryButtons(): ReactNode {
  const app = useApp();
  const [toUndo, toRedo] = [
    useHistory(({ done }) => done.at(-1)?.label),
    useHistory(({ undone }) => undone.at(-1)?.label),
  ];
  return (
    <>
      <Button
        icon={Undo2}
        aria-label="Undo"
        tip={`Undo ${toUndo ?? ""}`}
        shortcut="Mod+z"
        disabled={!toUndo}
        onClick={() => undo(app)}
      />
      <Button
        icon={Redo2}
        aria-label="Redo"
        tip={`Redo ${toRedo ?? ""}`}
        shortcut="Mod+Shift+z"
        disabled={!toRedo}
        onClick={() => redo(app)}
      />
    </>
  );
}

function RelationsMenu(): ReactNode {
  const app = useApp();
  const project = useProject();
  const relations = shownRelations(
    project,
    useGraphView((view) => view.relations),
  );
  const showsSuggestions = useGraphView((view) => view.showsSuggestions);
  const offered = useMemo(
    () => [...new Set([...statedRelations(project).map(({ relation }) => relation), "COMPLETED", "BLOCKED_BY"])],
    [project],
  );
  const toggle = (relation: string): void => useGraphView.of(app).setState({ relations: toggled(relations, relation) });
  return (
    <Menu
      trigger={
        <Button look="quiet">
          Relations <ChevronDown />
        </Button>
      }
    >
      <MenuLabel>Also draw</MenuLabel>
      <MenuItem
        icon={showsSuggestions ? Check : undefined}
        hint="from the skills' text"
        onSelect={() => useGraphView.of(app).setState({ showsSuggestions: !showsSuggestions })}
      >
        Suggested links
      </MenuItem>
      {offered.map((relation) => (
        <MenuItem
          key={relation}
          icon={relations.includes(relation) ? Check : undefined}
          hint={MEANINGS[relation] ?? "stated in a file"}
          onSelect={() => toggle(relation)}
        >
          {relation}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function GraphToolbar(): ReactNode {
  const app = useApp();
  const showsFacts = useGraphView((view) => view.showsFacts);
  // In Debug the graph is a narrow tab.
  const isEditable = useScreen(({ workspace }) => workspace !== "debug");
  return (
    <div className="bar graph-toolbar">
      {isEditable && (
        <>
          <CommandButton command={editCommandsOf(app).addSkill} icon={SquarePlus}>
            Skill
          </CommandButton>
          <CommandButton command={editCommandsOf(app).addFact} icon={CirclePlus}>
            Fact
          </CommandButton>
          <HistoryButtons />
          <CommandButton command={editCommandsOf(app).tidy} icon={WandSparkles}>
            Tidy up
          </CommandButton>
        </>
      )}
      <span className="grow" />
      <CommandButton command={exploreCommandsOf(app).search} icon={Search} />
      <Menu trigger={<Button icon={Focus} aria-label="Focus" title="Focus" />}>
        <CommandItems
          commands={[exploreCommandsOf(app).neighbours, exploreCommandsOf(app).goal, exploreCommandsOf(app).whole]}
        />
      </Menu>
      <RelationsMenu />
      <Segmented
        label="What the graph shows"
        value={showsFacts ? "facts" : "skills"}
        options={{ facts: "Skills and facts", skills: "Skills only" }}
        onChange={(view) => useGraphView.of(app).setState({ showsFacts: view === "facts" })}
      />
    </div>
  );
}

export function ZoomButtons(): ReactNode {
  const app = useApp();
  return (
    <div className="graph-zoom">
      <CommandButton command={exploreCommandsOf(app).zoomOut} icon={ZoomOut} />
      <CommandButton command={exploreCommandsOf(app).zoomIn} icon={ZoomIn} />
      <CommandButton command={exploreCommandsOf(app).fit} icon={Maximize} />
    </div>
  );
}
