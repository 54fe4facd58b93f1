import { type Node as JsonNode, type ParseError, parseTree } from "jsonc-parser";
import { byCodePoint, type Diagnostic, formatBytes, LAYOUT_PATH, LIMITS } from "../../model";
import { decodeText } from "../syntax/decoding";
import { excerpt, lineAt } from "../syntax/text";

const VERSION = 1;
const VIEWS = ["skillsAndFacts", "skillsOnly"] as const;
/** Further out than this, a browser cannot place a box exactly. */
const FURTHEST = 1e7;

export type LayoutView = (typeof VIEWS)[number];
/** For each view of the graph: the top left corner of each node, by ids such as `skill:deliver`. */
export type StoredLayout = Record<LayoutView, ReadonlyMap<string, { x: number; y: number }>>;

export interface LayoutFile {
  layout: StoredLayout;
  /** Set if the file cannot be used. The layout is then empty. */
  problem?: Diagnostic;
}

const entriesOf = (object: JsonNode): [string, JsonNode][] =>
  (object.children ?? []).flatMap(({ children: [name, value] = [] }): [string, JsonNode][] =>
    name && value ? [[name.value, value]] : [],
  );

const isCoordinate = ({ type, value }: JsonNode): boolean => type === "number" && Math.abs(value) <= FURTHEST;

function treeOf(text: string, errors: ParseError[]): JsonNode | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    // The parser recurses, so thousands of open brackets overflow the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Null stands for a file that does not exist. */
export function readLayout(bytes: Uint8Array | null): LayoutFile {
  const empty: StoredLayout = { skillsAndFacts: new Map(), skillsOnly: new Map() };
  if (bytes === null) return { layout: empty };
  const { text } = decodeText(bytes.subarray(0, LIMITS.projectFileBytes));
  const refuse = (offset: number, message: string): LayoutFile => ({
    layout: empty,
    problem: { file: LAYOUT_PATH, line: lineAt(text, offset), severity: "warning", code: "bad-layout", message },
  });
  if (bytes.length > LIMITS.projectFileBytes)
    return refuse(0, `the file is larger than the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
  const errors: ParseError[] = [];
  const root = treeOf(text, errors);
  if (errors[0]) return refuse(errors[0].offset, "this is not valid JSON");
  if (root?.type !== "object") return refuse(0, "this is not a JSON object");
  const fields = new Map(entriesOf(root));
  const version = fields.get("version");
  if (version?.value !== VERSION) {
    const message = version?.value > VERSION ? "it was written by a newer Worldbench" : `"version" must be ${VERSION}`;
    return refuse(version?.offset ?? 0, message);
  }
  const layout = { ...empty };
  for (const view of VIEWS) {
    const nodes = fields.get(view);
    if (!nodes) continue;
    if (nodes.type !== "object") return refuse(nodes.offset, `"${view}" must give a position for each node`);
    const positions = new Map<string, { x: number; y: number }>();
    for (const [id, { type, children = [], offset }] of entriesOf(nodes)) {
      if (type !== "array" || children.length !== 2 || !children.every(isCoordinate)) {
        return refuse(offset, `the position of "${excerpt(id)}" must be two numbers, such as [40, 120]`);
      }
      positions.set(id, { x: children[0]?.value, y: children[1]?.value });
    }
    layout[view] = positions;
  }
  return { layout };
}

/** One node a line, sorted, so that moving a node changes one line. Null if nothing is placed. */
export function writeLayout(layout: StoredLayout): Uint8Array | null {
  const views = VIEWS.filter((view) => layout[view].size > 0).map((view) => {
    const lines = [...layout[view]]
      .sort(([a], [b]) => byCodePoint(a, b))
      .map(([id, { x, y }]) => `    ${JSON.stringify(id)}: [${Math.round(x)}, ${Math.round(y)}]`);
    return `  "${view}": {\n${lines.join(",\n")}\n  }`;
  });
  return views.length === 0 ? null : new TextEncoder().encode(`{\n  "version": ${VERSION},\n${views.join(",\n")}\n}\n`);
}
