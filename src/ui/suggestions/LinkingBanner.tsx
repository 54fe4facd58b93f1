import { Flag, Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { useAnalysis } from "../../app/project/analysis";
import { setGoal } from "../../app/session/goal";
import { useBench, useProject } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { showPanel } from "../../app/shell/workspaces";
import { useApp } from "../../app/use-app";
import { doneKey, isUnannotated, perProject, plural } from "../../model";
import { goalOf } from "../../world";
import { useArrangement } from "../graph/layout/arrangement";
import { Button } from "../widgets/Button";
import { useSuggestions } from "./decisions";

const looseSkillsOf = perProject((project) =>
  [...project.skills.values()].filter((skill) => isUnannotated(project, skill, project.goal)),
);

/** The way from loose skills to a plan: first to the suggested links, then to a goal. */
export function LinkingBanner(): ReactNode {
  const app = useApp();
  const loose = looseSkillsOf(useProject()).length;
  const { open } = useSuggestions();
  const last = useAnalysis(({ lastSkill }) => lastSkill);
  const hasGoal = useBench(({ project, world }) => goalOf(project, world).length > 0);
  const isThinned = useArrangement(
    ({ board }) =>
      board?.isLarge || board?.diagram.edges.some((edge) => edge.suggestions && board.restingOf(edge) !== "drawn"),
  );
  const isReviewing = useScreen(({ bottomTab }) => bottomTab === "suggestions");
  if (loose > 0 && open.length > 0 && !isReviewing) {
    return (
      <div className="banner" data-tone="accent">
        <Link2 />
        <p className="grow">
          The skills' text suggests {plural(open.length, "link")}, drawn in dashes.{" "}
          {isThinned ? "Some show only when you select a skill." : "Click one to accept it."}
        </p>
        <Button look="primary" onClick={() => showPanel(app, "suggestions")}>
          Review the links
        </Button>
      </div>
    );
  }
  if (hasGoal || last === undefined || !isReviewing) return null;
  return (
    <div className="banner" data-tone="accent">
      <Flag />
      <p className="grow">
        The longest chain of skills ends at <strong>{last}</strong>.
      </p>
      <Button look="primary" onClick={() => setGoal(app, [{ key: doneKey(last), op: "is" }])}>
        Plan to it
      </Button>
    </div>
  );
}
