import {
  allStates,
  declareFact,
  type FactSpec,
  LAYERS,
  type Machine,
  type MachineState,
  type MachineTransition,
  parseDuration,
  parseKey,
  TRANSITION_FIELDS,
} from "../../model";
import { namedItems, readRecord, recordSchema, valuesOf } from "../syntax/collections";
import { described, type Field, identifier, type JsonSchema, oneOf, text } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import { type Entry, isEmpty, type Node } from "../syntax/tree";
import { declarableKey } from "./fact-fields";
import { readersOf } from "./field-readers";

/** A transition whose target is still as typed. */
interface Arrow extends MachineTransition {
  line: number;
}

const TRANSITION_READERS = readersOf(TRANSITION_FIELDS, {});
const ONE_ARROW = { anyOf: [identifier.schema, recordSchema(TRANSITION_READERS, ["target"])] };
const ARROWS = { $ref: "#/$defs/transitions" };

/** Ignoring XState's own word for a condition, as an unknown field, would make the transition unconditional. */
function withGuardsRefused(node: Node, findings: Findings): Node {
  if (node.kind !== "map") return node;
  const guards = node.entries.filter(({ key }) => key === "guard" || key === "cond");
  for (const { key, line } of guards) {
    findings.error(line, "bad-machine", `${key} is not supported`, "Write when: [conditions].");
  }
  return { ...node, entries: node.entries.filter((entry) => !guards.includes(entry)) };
}

function readArrows(node: Node, cause: Arrow["cause"], findings: Findings): Arrow[] {
  return (node.kind === "list" ? node.items : [node]).flatMap((item) => {
    const isShort = item.kind === "scalar" && !isEmpty(item);
    const fields = isShort
      ? undefined
      : readRecord(withGuardsRefused(item, findings), TRANSITION_READERS, "a transition", findings);
    const target = isShort ? identifier.read(item, "target", findings) : fields?.values.target;
    if (target !== undefined) return [{ target, when: valuesOf(fields?.values.when), cause, line: item.line }];
    if (fields?.unsound.length === 0) {
      findings.error(
        item.line,
        "missing-field",
        "this transition has no target",
        "Name a state; quote one that starts with #.",
      );
    }
    return [];
  });
}

function readDelayed({ key, line, node }: Entry, findings: Findings): Arrow[] | undefined {
  // As in XState, a bare number is milliseconds.
  const delay = parseDuration(/^\d+$/.test(key) ? `${key}ms` : key);
  if (!delay.ok) return findings.error(line, "bad-duration", `after: ${delay.problem}`);
  return readArrows(node, { kind: "after", delayMs: delay.value }, findings);
}

const PARENT_FIELDS = {
  description: text,
  initial: described("The state that is entered first.", identifier),
  states: namedItems({ $ref: "#/$defs/state" }, (entry) => entry),
};

const STATE_FIELDS = {
  ...PARENT_FIELDS,
  on: described(
    "Transitions by signal.",
    namedItems(ARROWS, ({ key, node }, findings) => readArrows(node, { kind: "signal", name: key }, findings)),
  ),
  always: described<Arrow[]>("Taken as soon as the conditions hold.", {
    schema: ARROWS,
    read: (node, _name, findings) => readArrows(node, { kind: "always" }, findings),
  }),
  after: described("Transitions by time spent in the state.", namedItems(ARROWS, readDelayed)),
};

const MACHINE_FIELDS = { ...PARENT_FIELDS, layer: oneOf(LAYERS) };

export const MACHINE_DEFINITIONS: Record<string, JsonSchema> = {
  state: { ...recordSchema(STATE_FIELDS), type: ["object", "null"] },
  transitions: { anyOf: [...ONE_ARROW.anyOf, { type: "array", items: ONE_ARROW }] },
};

interface Parent {
  values: { initial?: string; states?: Entry[] };
  lines: { initial?: number };
}

function readChildren(
  { values, lines }: Parent,
  owner: Entry,
  prefix: string,
  findings: Findings,
): Pick<MachineState, "initial" | "states"> {
  const { initial, states = [] } = values;
  const names = states.map(({ key }) => key);
  if (initial === undefined && names.length > 0) {
    findings.error(owner.line, "missing-field", `${owner.key} has no initial state`, `Add initial: ${names[0]}.`);
  } else if (initial !== undefined && !names.includes(initial)) {
    const message = `${owner.key} has no state ${initial} to start in`;
    findings.error(lines.initial ?? owner.line, "unknown-state", message, didYouMean(initial, names));
  }
  return { initial, states: states.flatMap((entry) => readState(entry, prefix, findings) ?? []) };
}

function readState(entry: Entry, prefix: string, findings: Findings): MachineState | undefined {
  const { key: name, line, node } = entry;
  if (!parseKey(name).ok || /[.#]/.test(name)) {
    const message = `"${name}" cannot name a state`;
    return findings.error(line, "bad-machine", message, "Leave out white space and . # , = < > ! { }");
  }
  const fields = readRecord(node, STATE_FIELDS, `the state ${name}`, findings);
  if (fields === undefined) return undefined;
  const { on = [], always = [], after = [] } = fields.values;
  const path = prefix + name;
  const transitions = [...on.flat(), ...always, ...after.flat()];
  return { name, path, transitions, ...readChildren(fields, entry, `${path}.`, findings) };
}

/** The paths that a target may mean, the likeliest first. */
function meanings(target: string, from: string, machine: string): string[] {
  if (target.startsWith(".")) return [from + target];
  if (target.startsWith(`#${machine}.`)) return [target.slice(machine.length + 2)];
  return [from.slice(0, from.lastIndexOf(".") + 1) + target, target];
}

function resolveTargets(states: readonly MachineState[], machine: string, findings: Findings): MachineState[] {
  const paths = new Set(allStates(states).map(({ path }) => path));
  const resolve = (state: MachineState): MachineState => ({
    ...state,
    states: state.states.map(resolve),
    transitions: (state.transitions as Arrow[]).map(({ line, ...transition }) => {
      const { target } = transition;
      const candidates = meanings(target, state.path, machine);
      const path = candidates.find((candidate) => paths.has(candidate));
      if (path === undefined) {
        const elsewhere = [...paths].find((known) => known.endsWith(`.${target}`));
        const fix = [elsewhere ?? [], candidates]
          .flat()
          .map((candidate) => didYouMean(candidate, paths))
          .find(Boolean);
        findings.error(line, "unknown-state", `${machine} has no state ${target}`, fix);
      }
      return { ...transition, target: path ?? target };
    }),
  });
  return states.map(resolve);
}

/** A machine with an error leaves a fact that stays unknown, so no condition on its state passes by accident. */
function readMachine(entry: Entry, findings: Findings): Machine | FactSpec | undefined {
  const name = declarableKey(entry, findings);
  if (name === undefined) return undefined;
  if (name.includes("*"))
    return findings.error(entry.line, "bad-key", `a machine's name cannot hold *, as ${name} does`);
  const errorsBefore = findings.errorCount;
  const place = findings.place(entry.line);
  const placeholder = declareFact(name, { type: "text", owners: [], place });
  const fields = readRecord(entry.node, MACHINE_FIELDS, `the machine ${name}`, findings);
  if (fields === undefined) return placeholder;
  const children = readChildren(fields, entry, "", findings);
  const states = resolveTargets(children.states, name, findings);
  if (findings.errorCount > errorsBefore) return placeholder;
  if (children.initial === undefined) {
    findings.error(entry.line, "missing-field", `the machine ${name} has no states`, "Add initial and states.");
    return placeholder;
  }
  const { description = "", layer = "task" } = fields.values;
  return { name, description: description.trim(), layer, initial: children.initial, states, place };
}

export const machines: Field<(Machine | FactSpec)[]> = namedItems(
  recordSchema(MACHINE_FIELDS, ["initial", "states"]),
  readMachine,
);
