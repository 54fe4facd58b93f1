import { roleOf } from "../../formats";
import {
  FACT_FIELDS,
  type FieldSpec,
  formatLiteral,
  LAYERS,
  type Part,
  type Project,
  SCENARIO_FIELDS,
  SCENARIO_PARTS,
  SKILL_FIELDS,
  specOf,
  TRANSITION_FIELDS,
  TRIGGER_FIELDS,
  VARIABLES,
  VIEW_FIELDS,
  WORLD_FIELDS,
} from "../../model";
import { expressionOffers } from "../rules/expression-offers";
import { type CursorPlace, cursorPlace } from "./cursor-place";
import { type Offers, offersFor } from "./offers";

/** What may be written at one place in a file. */
interface Outline extends Pick<FieldSpec, "meaning" | "vocabulary" | "shape"> {
  fields?: Record<string, Outline>;
  /** For a map whose keys the user chooses. */
  each?: Outline;
  isExpression?: boolean;
}

const NAME = { meaning: "Its name." };
const SKILL = { name: NAME, ...SKILL_FIELDS, let: { ...SKILL_FIELDS.let, each: { meaning: "", isExpression: true } } };
const TRANSITION: Outline = {
  meaning: "Taken as soon as its conditions hold.",
  fields: TRANSITION_FIELDS,
};
const STATE: Outline = { meaning: "" };
const PARENT = { initial: { meaning: "The state entered first." }, states: { meaning: "By name.", each: STATE } };
STATE.fields = {
  on: { meaning: "Transitions by signal.", each: TRANSITION, vocabulary: "signal" },
  always: TRANSITION,
  after: { meaning: "Transitions by time spent here.", each: TRANSITION },
  ...PARENT,
};
const MACHINE = {
  ...PARENT,
  description: { meaning: "What it keeps track of." },
  layer: { meaning: "Its group.", vocabulary: LAYERS },
};

const WORLD = {
  ...WORLD_FIELDS,
  objects: { meaning: "Kinds, each with a list of its objects.", each: { meaning: "" } },
  facts: { meaning: "Declared facts, by key.", each: { meaning: "", fields: FACT_FIELDS }, vocabulary: "key" },
  skills: { meaning: "Skills without a file of their own.", fields: SKILL },
  triggers: { meaning: "What wakes a module.", fields: { name: NAME, ...TRIGGER_FIELDS } },
  machines: { meaning: "State machines, by name.", each: { meaning: "", fields: MACHINE } },
  views: { meaning: "What a consumer may see, by name.", each: { meaning: "", fields: VIEW_FIELDS } },
  version: { meaning: "Of this format.", vocabulary: ["1", "2"] },
} satisfies Outline["fields"];

const PORTABLE = Object.entries(SKILL_FIELDS)
  .filter(([name]) => name !== "description")
  .map(([name, outline]) => [`ctxfst-${name}`, outline]);
const SKILL_HEADER = { ...SKILL, metadata: { meaning: "The portable form.", fields: Object.fromEntries(PORTABLE) } };
const DOCUMENT_HEADER = {
  entities: {
    meaning: "Nodes and skills.",
    fields: { id: { meaning: "Such as entity:x." }, type: { meaning: "Its kind." }, ...SKILL },
  },
  chunks: {
    meaning: "Passages of the body.",
    fields: {
      id: { meaning: "As in its Chunk tag." },
      context: { meaning: "What it is about." },
      entities: { meaning: "The nodes that it documents.", shape: "list", vocabulary: "node" },
      state_refs: { meaning: "The facts that it documents.", shape: "list", vocabulary: "key" },
    },
  },
} satisfies Outline["fields"];

const SCENARIO = {
  ...SCENARIO_FIELDS,
  ...Object.fromEntries(
    Object.entries<Part>(SCENARIO_PARTS).map(([name, { meaning, fields, names }]): [string, Outline] => [
      name,
      names ? { meaning, vocabulary: names, each: fields.value ?? { meaning, fields } } : { meaning, fields },
    ]),
  ),
  version: WORLD.version,
};

const COMPUTED_EFFECT: Record<string, Outline> = {
  set: { meaning: "The key that is written.", vocabulary: "key" },
  to: { meaning: "An expression for its value.", isExpression: true },
  each: { meaning: "An expression for a list. It is applied for each item.", isExpression: true },
  if: { meaning: "An expression. The effect is applied only if it is true.", isExpression: true },
};

/** The fields of the map that may stand in a list in place of a line. */
function itemFieldsOf({ vocabulary, shape }: Outline): Outline["fields"] {
  if (vocabulary === "effect") return COMPUTED_EFFECT;
  if (vocabulary !== "condition" && vocabulary !== "trigger-condition") return undefined;
  return {
    rule: { meaning: "An expression that must be true.", isExpression: true },
    any: { meaning: "Conditions, of which one must hold.", vocabulary, shape },
    that: { meaning: "Conditions, all of which must hold.", vocabulary, shape },
    name: { meaning: "Gives the rule findings and figures of its own." },
    say: { meaning: "What to say when it does not hold." },
    level: { meaning: "How much it matters when it is broken.", vocabulary: ["error", "warning", "mendable"] },
  };
}

function topFields(path: string, before: string): Outline["fields"] {
  if (/^world\.(ya?ml|json)$/i.test(path)) return WORLD;
  if (roleOf(path) === "scenario") return SCENARIO;
  const isInHeader = /^\s*---[ \t]*\n/.test(before) && before.match(/^---[ \t]*$/gm)?.length === 1;
  if (!isInHeader || !/\.(md|markdown)$/i.test(path)) return undefined;
  return /(^|\/)skill\.md$/i.test(path) ? SKILL_HEADER : DOCUMENT_HEADER;
}

function fieldOffers(project: Project, fields: Record<string, Outline>, { typed, isQuoted }: CursorPlace): Offers {
  const { from, offers } = offersFor(project, Object.keys(fields), typed);
  const named = offers.map(({ word }) => ({ word: isQuoted ? word : `${word}: `, hint: fields[word]?.meaning ?? "" }));
  return { from, offers: named };
}

function offersAt(project: Project, outline: Outline, place: CursorPlace): Offers | undefined {
  const { fields, each, vocabulary, shape, isExpression } = outline;
  const { typed, isQuoted, followsKey } = place;
  if (followsKey && (fields || each)) return undefined;
  if (fields) return fieldOffers(project, fields, place);
  if (isExpression) {
    const isInSkill = place.path.some((key) => /(?:conditions|ensures|serious_if|on_failure|let)$/.test(key));
    return expressionOffers(typed, {
      project,
      skill: undefined,
      names: isInSkill ? VARIABLES : ["now"],
      data: undefined,
    });
  }
  // The portable form holds a list as one text with commas.
  const start = shape === "list" ? typed.lastIndexOf(",") + 1 : 0;
  const found = vocabulary && offersFor(project, vocabulary, typed.slice(start));
  if (!found) return undefined;
  const itemFields = followsKey || isQuoted || found.from + start > 0 ? undefined : itemFieldsOf(outline);
  const ofMaps = itemFields ? fieldOffers(project, itemFields, place).offers : [];
  return { from: start + found.from, offers: [...found.offers, ...ofMaps] };
}

/** What may be typed next in a project file, given its text up to the cursor. */
export function textOffers(project: Project, path: string, before: string): Offers | undefined {
  const fields = topFields(path, before);
  const place = fields && cursorPlace(before);
  if (!place) return undefined;
  const outline = place.path.reduce<Outline | undefined>(
    (outer, key) => outer && (outer.each ?? (outer.fields ?? itemFieldsOf(outer))?.[key]),
    {
      meaning: "",
      fields,
    },
  );
  const [part, key = ""] = place.path;
  const isStart = fields === SCENARIO && part === "truth" && place.path.length === 2;
  const values = isStart ? { vocabulary: specOf(project, key).values?.map(formatLiteral) } : {};
  const found = outline && offersAt(project, { ...outline, ...values }, place);
  return found && { ...found, from: before.length - place.typed.length + found.from };
}
