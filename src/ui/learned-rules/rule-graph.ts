import type { ElkNode } from "elkjs";
import { type LearnedRule, type LearnedTool, withoutServer } from "../../analysis/learning";
import { figure } from "../../model";
import { cellsOf } from "../world/statechart-graph";

/** The text is monospaced, so its width follows from its length. */
const CHARACTER = { name: 7, label: 6.4 };
const LONGEST_NAME = 34;
/** Room for the mark of a rule that the project has. */
const MARK_CELLS = 2;

/** A long name keeps its end, since tools of one server differ there. */
const shortened = (name: string): string => (name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name);

const captionOf = ({ argument, held, broken }: LearnedRule): string =>
  `${argument === null ? "" : `${shortened(argument)} `}${figure(held)}/${figure(held + broken)}`;

/** The rules as ELK lays them out. A node's id is its tool's place in `tools`, and the edges are in the rules' order. */
export function ruleGraph(rules: readonly LearnedRule[], tools: readonly LearnedTool[]): ElkNode {
  const idOf = (name: string): string => String(tools.findIndex(({ tool }) => tool === name));
  const names = new Set(rules.flatMap(({ before, after }) => [before, after]));
  return {
    id: "rules",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "RIGHT",
      "elk.aspectRatio": "3",
      "elk.padding": "[top=12,left=12,bottom=12,right=12]",
      "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
      "elk.layered.spacing.nodeNodeBetweenLayers": "20",
      "elk.layered.spacing.edgeNodeBetweenLayers": "10",
      "elk.spacing.nodeNode": "12",
      "elk.spacing.edgeNode": "12",
      "elk.spacing.componentComponent": "24",
    },
    children: [...names].map((name) => {
      const isAmbiguous = [...names].some((other) => other !== name && withoutServer(other) === withoutServer(name));
      const text = shortened(isAmbiguous ? name : withoutServer(name));
      return {
        id: idOf(name),
        width: Math.max(84, cellsOf(text) * CHARACTER.name + 24),
        height: 38,
        labels: [{ text }],
      };
    }),
    edges: rules.map((rule, index) => {
      const text = captionOf(rule);
      const width = (cellsOf(text) + MARK_CELLS) * CHARACTER.label + 14;
      return {
        id: `rule ${index}`,
        sources: [idOf(rule.before)],
        targets: [idOf(rule.after)],
        labels: [{ text, width, height: 20, layoutOptions: { "elk.edgeLabels.inline": "true" } }],
      };
    }),
  };
}
