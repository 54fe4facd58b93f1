import { useReactFlow } from "@xyflow/react";
import { Check, ChevronDown, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useProject } from "../../app/workbench";
import { Button } from "../widgets/Button";
import { Menu, MenuItem, MenuLabel } from "../widgets/Menu";
import { Segmented } from "../widgets/Segmented";
import { RELATED, statedRelations } from "./diagram";
import { useGraphView } from "./graph-view";

export const FIT = { padding: "14px", maxZoom: 1.1 } as const;

const MEANINGS: Record<string, string> = {
  COMPLETED: "what a finished skill set",
  BLOCKED_BY: "what a failure holds up",
  [RELATED]: "named as related, not required",
};

export function GraphToolbar({ relations }: { relations: readonly string[] }): ReactNode {
  const flow = useReactFlow();
  const project = useProject();
  const showsFacts = useGraphView((view) => view.showsFacts);
  const offered = useMemo(
    () => [...new Set([...statedRelations(project).map(({ relation }) => relation), "COMPLETED", "BLOCKED_BY"])],
    [project],
  );
  const toggle = (relation: string): void =>
    useGraphView.setState({
      relations: relations.includes(relation)
        ? relations.filter((name) => name !== relation)
        : [...relations, relation],
    });
  return (
    <div className="bar">
      <Segmented
        label="What the graph shows"
        value={showsFacts ? "facts" : "skills"}
        options={{ facts: "Skills and facts", skills: "Skills only" }}
        onChange={(view) => useGraphView.setState({ showsFacts: view === "facts" })}
      />
      <Menu
        trigger={
          <Button look="quiet">
            Relations <ChevronDown />
          </Button>
        }
      >
        <MenuLabel>Also draw</MenuLabel>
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
      <span className="grow" />
      <Button icon={ZoomOut} tip="Zoom out" onClick={() => flow.zoomOut()} />
      <Button icon={ZoomIn} tip="Zoom in" onClick={() => flow.zoomIn()} />
      <Button icon={Maximize} tip="Fit the graph" onClick={() => flow.fitView(FIT)} />
    </div>
  );
}
