import { ChevronDown, ChevronRight, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showSheet, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, type Project } from "../../model";
import { askToAdd } from "../editor/item-questions";
import { KindList } from "../objects/KindList";
import { askToAddKind } from "../objects/object-actions";
import { Button } from "../widgets/Button";
import { Guard } from "../widgets/Guard";
import { Menu, MenuItem } from "../widgets/Menu";
import { termOf } from "../widgets/terms";
import { FileList, SkillList, TriggerList, ViewList } from "./side-lists";

const objectCountOf = ({ objects }: Project): number => new Set([...objects.values()].flat()).size;

/** The project's contents. A list with nothing in it is left out, and Add starts it. */
export function Sidebar(): ReactNode {
  const app = useApp();
  const open = useScreen(({ sideSection }) => sideSection);
  const sections = [
    { id: "skills", label: "Skills", count: useBench(({ project }) => project.skills.size), List: SkillList },
    { id: "objects", label: "Objects", count: objectCountOf(useProject()), List: KindList },
    { id: "triggers", label: "Triggers", count: useBench(({ project }) => project.triggers.length), List: TriggerList },
    { id: "views", label: "Views", count: useBench(({ project }) => project.views.length), List: ViewList },
    { id: "files", label: "Files", count: useBench(({ files }) => files.length), List: FileList },
  ].filter(({ id, count }) => count > 0 || [open, "skills", "files"].includes(id));
  function start(sideSection: string, add: () => Promise<void>): void {
    useScreen.of(app).setState({ sideSection });
    reportFailure(app, add());
  }
  function addKind(): Promise<void> {
    showSheet(app, { kind: "objects" });
    return askToAddKind(app);
  }
  return (
    <nav className="pane sidebar" aria-label="Project">
      {sections.map(({ id, label, count, List }) => (
        <section key={id} className="side-section" data-open={id === open}>
          <button
            type="button"
            className="side-heading row"
            aria-expanded={id === open}
            data-term={termOf(label)}
            onClick={() => useScreen.of(app).setState({ sideSection: id === open ? "" : id })}
          >
            {id === open ? <ChevronDown /> : <ChevronRight />}
            <span className="grow">{label}</span>
            <span className="muted small">{figure(count)}</span>
          </button>
          {id === open && (
            <Guard name={label}>
              <List />
            </Guard>
          )}
        </section>
      ))}
      <Menu
        trigger={
          <Button look="quiet" className="side-add" icon={Plus}>
            Add to the project
          </Button>
        }
      >
        <MenuItem onSelect={() => start("objects", addKind)}>A kind of object</MenuItem>
        <MenuItem onSelect={() => start("triggers", () => askToAdd(app, "trigger"))}>A trigger</MenuItem>
        <MenuItem onSelect={() => start("views", () => askToAdd(app, "view"))}>A view</MenuItem>
      </Menu>
    </nav>
  );
}
