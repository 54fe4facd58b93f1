import { FileWarning, Focus as FocusIcon, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { Button } from "../widgets/Button";
import { PlaceLink } from "../widgets/links";
import { Empty } from "../widgets/Section";
import { editCommandsOf, exploreCommandsOf } from "./commands";
import { useGraphView } from "./diagram/graph-view";
import { useArrangement } from "./layout/arrangement";
import { useLayoutJob } from "./layout/layout-job";
import { replaceLayoutFile } from "./layout/positions";
import { pickedNodes, usePicked } from "./navigation/selection";

export function LayoutProblem(): ReactNode {
  const app = useApp();
  const problem = useArrangement((arrangement) => arrangement.problem);
  if (!problem) return null;
  return (
    <div className="banner" data-tone="warn" role="status">
      <FileWarning />
      <p className="grow">
        <PlaceLink place={problem} />: {problem.message}. Until it is mended, positions are not saved.
      </p>
      <Button onClick={() => replaceLayoutFile(app)}>Replace it</Button>
    </div>
  );
}

export function FocusBanner(): ReactNode {
  const app = useApp();
  const focus = useGraphView((view) => view.focus);
  const count = useArrangement(({ board, isBehind }) => (isBehind ? undefined : board?.placed.size));
  if (!focus) return null;
  const setSteps = (steps: number): void =>
    useGraphView.of(app).setState({ focus: focus.on === "node" ? { ...focus, steps } : focus });
  return (
    <div className="banner" data-tone="info">
      <FocusIcon />
      <p className="grow truncate">
        {focus.on === "goal" ? "What the goal needs" : `Around ${focus.name}`}
        {count !== undefined && `: ${figure(count)} ${count === 1 ? "node" : "nodes"}`}
      </p>
      {focus.on === "node" && focus.steps > 1 && <Button onClick={() => setSteps(focus.steps - 1)}>Narrower</Button>}
      {focus.on === "node" && <Button onClick={() => setSteps(focus.steps + 1)}>Wider</Button>}
      <Button onClick={exploreCommandsOf(app).whole.run}>{exploreCommandsOf(app).whole.title}</Button>
    </div>
  );
}

export function LayoutProgress(): ReactNode {
  const job = useLayoutJob((state) => state.job);
  const isReading = useArrangement(({ board, isBehind }) => isBehind && !board);
  if (!job) return isReading && <p className="graph-note waiting row">Reading the skills…</p>;
  return (
    <div className="graph-note waiting row">
      <progress aria-label="Laying out" />
      Laying out {figure(job.nodeCount)} nodes…
      <Button onClick={job.cancel}>{job.isRequested ? "Cancel" : "Use a quick layout"}</Button>
    </div>
  );
}

/** Screen readers hear every change of selection. Others see it on the nodes, and a count when there are several. */
export function SelectionNote(): ReactNode {
  const app = useApp();
  const count = usePicked(({ ids }) => ids.size);
  const only = usePicked(({ ids }) => (ids.size === 1 ? pickedNodes(app)[0]?.node : undefined));
  return (
    <p className={count > 1 ? "graph-note row" : "unseen"} aria-live="polite">
      {count > 1 ? `${figure(count)} nodes selected` : only && `Selected the ${only.kind} ${only.label}`}
    </p>
  );
}

export function Invitation(): ReactNode {
  const app = useApp();
  const isFocused = useGraphView(({ focus }) => focus !== undefined);
  if (isFocused) return null;
  return (
    <div className="graph-invitation">
      <Empty
        action={
          <Button look="primary" icon={Plus} onClick={editCommandsOf(app).addSkill.run}>
            Add the first skill
          </Button>
        }
      >
        A skill is something that your agent can do. Double-click anywhere to add one, or drop a folder of SKILL.md
        files on this page.
      </Empty>
    </div>
  );
}
