import { CircleDashed, CircleDot, CircleX, Copy, Flag, type LucideIcon, RotateCcw } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useLiveAdvice } from "../../app/advice/live-advice";
import {
  expandNodes,
  expandToTheEnd,
  fellTree,
  plantTree,
  previewNode,
  stopGrowing,
  useSearchTree,
} from "../../app/advice/search-tree";
import { useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, formatNamedAction, type Project } from "../../model";
import { describeLimit, type PlanResult, type TreeNode } from "../../planner";
import type { TreeView } from "../../workers/planner/planner-host";
import { loggedCondition } from "../../world";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { Term } from "../widgets/Tip";
import { termOf } from "../widgets/terms";
import type { Tone } from "../widgets/tone";
import { VirtualList } from "../widgets/VirtualList";
import "./search.css";

const LOOKS: Record<TreeNode["state"], { label: string; tone: Tone; icon: LucideIcon }> = {
  frontier: { label: "frontier", tone: "info", icon: CircleDashed },
  expanded: { label: "expanded", tone: "neutral", icon: CircleDot },
  "dead-end": { label: "dead end", tone: "bad", icon: CircleX },
  duplicate: { label: "seen before", tone: "neutral", icon: Copy },
  goal: { label: "goal", tone: "good", icon: Flag },
};

const ENDINGS: Record<TreeView["status"], string> = {
  searching: "Expand takes the frontier node with the least g + h. Select a node to see its state on the graph.",
  solved: "The goal was taken from the frontier, so no better plan exists.",
  unreachable: "The frontier is empty: no plan exists.",
  budget: "The tree is too large to show. The Navigator's search goes further.",
};

const DEEPEST_INDENT = 24;
const amount = (value: number): string => (Number.isFinite(value) ? String(Number(value.toPrecision(6))) : "∞");

/** Depth first, so that children follow their parent. */
function outline(nodes: readonly TreeNode[]): { node: TreeNode; depth: number }[] {
  const children = nodes.map((): TreeNode[] => []);
  for (const node of nodes) if (node.parent !== undefined) children[node.parent]?.push(node);
  const rows = [];
  const stack = nodes.slice(0, 1).map((node) => ({ node, depth: 0 }));
  for (let row = stack.pop(); row; row = stack.pop()) {
    rows.push(row);
    for (const node of children[row.node.id]?.toReversed() ?? []) stack.push({ node, depth: row.depth + 1 });
  }
  return rows;
}

function describeEnding({ status, nodes }: TreeView, limit: PlanResult["limit"]): string {
  if (status !== "budget" || nodes.some(({ state }) => state === "frontier")) return ENDINGS[status];
  return `The frontier is empty, but a plan may still exist.${limit ? ` ${describeLimit(limit)}` : ""}`;
}

function nameOf(project: Project, { parent, skill, args, awaits, assumes, checks }: TreeNode): string {
  const action = skill === undefined ? "" : formatNamedAction(project, { skill, args });
  if (parent === undefined) return skill === undefined ? "now" : `now, then ${action} (forced)`;
  if (awaits !== undefined) {
    const awaited = loggedCondition(awaits);
    return `wait until ${awaited.op === "stale" ? `${awaited.key} is stale` : awaits}`;
  }
  if (checks !== undefined) return `${checks} holds`;
  return assumes.length > 0 ? `if it finds ${assumes.join(", ")}` : action;
}

function Tree({ view: { nodes, latest } }: { view: TreeView }): ReactNode {
  const app = useApp();
  const project = useProject();
  const selected = useSearchTree((tree) => tree.selected);
  const hasPreview = useScreen(({ preview }) => preview !== undefined);
  const rows = useMemo(() => outline(nodes), [nodes]);
  const latestRow = rows.findIndex(({ node }) => node.id === latest);
  const firstChildRow = rows[latestRow + 1]?.node.parent === latest ? latestRow + 1 : latestRow;
  return (
    <VirtualList label="Search tree" count={rows.length} rowHeight={24} revealed={firstChildRow}>
      {(index) => {
        const { node, depth } = rows[index] as (typeof rows)[number];
        const { label, tone, icon } = LOOKS[node.state];
        return (
          <button
            type="button"
            className="list-row tree-row"
            aria-current={hasPreview && node.id === selected}
            data-latest={node.id === latest}
            onClick={() => reportFailure(app, previewNode(app, node.id))}
          >
            <span className="tree-indent" style={{ width: Math.min(depth, DEEPEST_INDENT) * 12 }} />
            <span className="grow truncate">{nameOf(project, node)}</span>
            <span className="tree-figure">g {amount(node.g)}</span>
            <span className="tree-figure">h {amount(node.h)}</span>
            <span className="tree-state">
              <Badge tone={tone} icon={icon} term={termOf(label)}>
                {label}
                {node.order !== undefined && ` #${node.order}`}
              </Badge>
            </span>
          </button>
        );
      }}
    </VirtualList>
  );
}

/** The planner's search, one node at a time. It starts again whenever the advice does. */
export function SearchPanel(): ReactNode {
  const app = useApp();
  const advice = useLiveAdvice((live) => (live.spentMs === undefined ? live.advice : undefined));
  const { view, isGrowing } = useSearchTree();
  const hasGoal = advice !== undefined && advice.decision.goal.length > 0;
  useEffect(() => {
    if (advice && hasGoal) reportFailure(app, plantTree(app, advice));
    return () => fellTree(app);
  }, [advice, hasGoal]);
  if (advice && !hasGoal) return <Empty>Pick a goal at the top, then watch the planner search for it here.</Empty>;
  if (!advice || !view) return <p className="padded muted pending">Waiting for the planner…</p>;
  const isOver = view.status !== "searching";
  const count = (state: TreeNode["state"]): string => figure(view.nodes.filter((node) => node.state === state).length);
  const unit = advice.decision.policy === "steps" ? "steps" : "cost";
  return (
    <section className="search-panel" aria-label="Plan search">
      <div className="stack search-controls">
        <div className="row">
          <Button look="primary" repeats disabled={isOver || isGrowing} onClick={() => expandNodes(app, 1)}>
            Expand
          </Button>
          <Button repeats disabled={isOver || isGrowing} onClick={() => expandNodes(app, 10)}>
            Expand 10
          </Button>
          <Button disabled={isOver} onClick={isGrowing ? () => stopGrowing(app) : () => expandToTheEnd(app)}>
            {isGrowing ? "Stop" : "To the end"}
          </Button>
          <Button icon={RotateCcw} tip="Restart the search" onClick={() => plantTree(app, advice)} />
        </div>
        <p role="status">{describeEnding(view, advice.decision.plan?.limit)}</p>
        <p className="muted">
          <strong>g</strong> is the {unit} so far; <strong>h</strong> estimates the rest, never too high. Some skills
          are <Term of="pruning">left out</Term>.
        </p>
        <p className="muted">
          <Term of="frontier">Frontier</Term> {count("frontier")} · Expanded {count("expanded")} ·{" "}
          <Term of="dead-end">Dead ends</Term> {count("dead-end")}
        </p>
      </div>
      <div className="pane">
        <Tree view={view} />
      </div>
    </section>
  );
}
