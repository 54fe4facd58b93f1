import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, type Project } from "../../model";
import { useScenarioFiles } from "../scenarios/scenario-files";
import { useSessionCount } from "../shell/use-library";
import { Guard } from "../widgets/Guard";
import { onDemand } from "../widgets/on-demand";
import { termOf } from "../widgets/terms";
import { FileList, SessionList, SkillList, TriggerList, ViewList } from "./side-lists";

const ScenarioList = onDemand(async () => (await import("../scenarios/ScenarioList")).ScenarioList);
const KindList = onDemand(async () => (await import("../objects/KindList")).KindList);
const LessonList = onDemand(async () => (await import("../lessons/LessonList")).LessonList);

const objectCountOf = ({ objects }: Project): number => new Set([...objects.values()].flat()).size;

export function Sidebar(): ReactNode {
  const app = useApp();
  const open = useScreen(({ sideSection }) => sideSection);
  const sections = [
    { id: "skills", label: "Skills", count: useBench(({ project }) => project.skills.size), List: SkillList },
    { id: "objects", label: "Objects", count: objectCountOf(useProject()), List: KindList },
    { id: "triggers", label: "Triggers", count: useBench(({ project }) => project.triggers.length), List: TriggerList },
    { id: "views", label: "Views", count: useBench(({ project }) => project.views.length), List: ViewList },
    { id: "scenarios", label: "Scenarios", count: useScenarioFiles().length, List: ScenarioList },
    { id: "files", label: "Files", count: useBench(({ files }) => files.length), List: FileList },
    { id: "sessions", label: "Sessions", count: useSessionCount(), List: SessionList },
    { id: "lessons", label: "Lessons", List: LessonList },
  ];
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
            <span className="muted small">{count !== undefined && figure(count)}</span>
          </button>
          {id === open && (
            <Guard name={label}>
              <List />
            </Guard>
          )}
        </section>
      ))}
    </nav>
  );
}
