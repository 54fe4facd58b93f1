import { CHANGE_KINDS, EXPECTATION_KINDS, type ScenarioSource } from "../../../formats";
import type { FieldSpec } from "../../../model";
import { formatLiteral, type Part, type PartName, type Project, SCENARIO_PARTS } from "../../../model";
import { someAction } from "./additions";
import { chancesOf, readPercent, withChance } from "./chances";
import type { Box } from "./entries";
import { writtenSpecOf } from "./written-spec";

export type ItemPath = readonly [part: PartName, item: string | number];

const REPORT = ["key", "value", "confidence", "valid_for"];
const EVENT_FIELDS = new Map([
  ["observe", REPORT],
  ["infer", REPORT],
  ["retract", ["key"]],
  ["signal", ["name"]],
  ["goal", ["conditions", "op"]],
  ["skill", ["skill", "result", "summary", "effects"]],
  ["start", ["skill"]],
  ["unblock", ["skill"]],
  ["critique", ["op", "skill"]],
]);

const valuesOf = (project: Project, key: string): string[] | undefined =>
  writtenSpecOf(project, key).values?.map(formatLiteral);

export const isWritten = (source: ScenarioSource, { path }: Pick<Box, "path">): boolean =>
  source.text(path) !== undefined || source.children(path).length > 0;

/** The fields that go with this kind of item. Undefined when they all may. */
function fitting(project: Project, source: ScenarioSource, item: ItemPath): readonly string[] | undefined {
  const [part, name] = item;
  if (part === "events") {
    const hasArguments = project.skills.get(source.text([...item, "skill"]) ?? "")?.parameters.length;
    const own = EVENT_FIELDS.get(source.text([...item, "type"]) ?? "") ?? [];
    return ["at", "type", "source", ...own, ...(hasArguments ? ["args"] : [])];
  }
  if (part === "sensors") {
    const { type } = writtenSpecOf(project, source.text([...item, "fact"]) ?? String(name));
    const unfit = {
      number: ["accuracy"],
      text: ["accuracy", "noise"],
      boolean: ["noise"],
      list: ["noise"],
      record: ["accuracy", "noise"],
      any: [""],
    }[type];
    return Object.keys(SCENARIO_PARTS.sensors.fields).filter((field) => !unfit.includes(field));
  }
  if (part !== "changes" && part !== "expect") return undefined;
  const kinds = Object.entries<readonly (readonly string[])[]>(part === "changes" ? CHANGE_KINDS : EXPECTATION_KINDS);
  return kinds.find(([mark]) => isWritten(source, { path: [...item, mark] }))?.flat(2);
}

/** One value, or a chance for each. Entering one chance changes the others, so that they add up. */
function startBoxes(project: Project, source: ScenarioSource, path: ItemPath): Box[] {
  const [key, fixed, weighted] = [String(path[1]), source.text(path), source.children(path).map(String)];
  const vocabulary = valuesOf(project, key);
  const field: FieldSpec = { ...SCENARIO_PARTS.truth.fields.value, vocabulary };
  const values = [...new Set([...(vocabulary ?? []), ...weighted])];
  const chances = chancesOf(
    new Map(values.map((value) => [value, value === fixed ? "1" : source.text([...path, value])])),
  );
  const boxes = values.map(
    (value): Box => ({
      path: [...path, value],
      field: {
        label: `Chance of ${value}`,
        meaning: "Drawn anew for each run. The chances add up to 100%.",
        fallback: value === fixed ? "100%" : "0%",
      },
      editFor(typed) {
        const percent = readPercent(String(typed ?? 0));
        if (percent === undefined) throw new Error(`${typed} is not a chance. Write one from 0% to 100%.`);
        const next = withChance(chances, value, percent);
        // In the file's own order.
        const written = [...new Set([...(fixed === undefined ? weighted : [fixed]), ...values])];
        const entries = written.flatMap((each) => (next.get(each) ? [[each, `${next.get(each)}%`]] : []));
        return { op: "set", path, value: Object.fromEntries(entries) };
      },
    }),
  );
  return [{ path, key, field }, ...boxes];
}

/** An event's skill and its arguments must agree, so another skill brings arguments of its own. */
function eventSkillBox(project: Project, source: ScenarioSource, box: Box, item: ItemPath): Box {
  return {
    ...box,
    editFor(typed) {
      const skill = project.skills.get(String(typed));
      const hasArguments = skill?.parameters.length || isWritten(source, { path: [...item, "args"] });
      if (!skill || !hasArguments || skill.name === source.text(box.path))
        return { op: "set", path: box.path, value: typed };
      const others = source.children(item).filter((name) => name !== "args");
      const kept = others.map((name) => [name, source.text([...item, name]) ?? source.words([...item, name])]);
      return { op: "set", path: item, value: { ...Object.fromEntries(kept), ...someAction(skill) } };
    },
  };
}

/** The boxes of one item. A field that does not belong is shown while it is written, so that it can be emptied. */
export function boxesOf(project: Project, source: ScenarioSource, item: ItemPath): Box[] {
  const [part] = item;
  if (part === "truth") return startBoxes(project, source, item);
  if (part === "lifetimes") return [{ path: item, field: SCENARIO_PARTS.lifetimes.fields.value }];
  const { fields }: Part = SCENARIO_PARTS[part];
  const [fit, key] = [fitting(project, source, item), source.text([...item, "key"])];
  return Object.entries(fields).flatMap(([name, field]) => {
    const vocabulary = name === "value" ? valuesOf(project, key ?? "") : field.vocabulary;
    const box = { path: [...item, name], key, field: { ...field, vocabulary } };
    if (part === "events" && name === "skill" && fit?.includes(name)) return eventSkillBox(project, source, box, item);
    return !fit || fit.includes(name) || isWritten(source, box) ? box : [];
  });
}

export const valueIn = (source: ScenarioSource, { path, field }: Box): string | string[] | undefined =>
  field.shape === "list" ? source.words(path) : source.text(path);
