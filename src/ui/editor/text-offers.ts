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
  VIEW_FIELDS,
  WORLD_FIELDS,
} from "../../model";
import { type CursorPlace, cursorPlace } from "./cursor-place";
import { type Offers, offersFor } from "./offers";

/** What may be written at one place in a file. */
interface Outline extends Pick<FieldSpec, "meaning" | "vocabulary" | "shape"> {
  fields?: Record<string, Outline>;
  /** For a map whose keys the user chooses. */
  each?: Outline;
}

const NAME = { meaning: "Its name." };
const SKILL = { name: NAME, ...SKILL_FIELDS };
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
  facts: { meaning: "Declared facts, by key.", each: { meaning: "", fields: FACT_FIELDS }, vocabulary: "key" },
  skills: { meaning: "Skills without a file of their own.", fields: SKILL },
  triggers: { meaning: "What wakes a module.", fields: { name: NAME, ...TRIGGER_FIELDS } },
  machines: { meaning: "State machines, by name.", each: { meaning: "", fields: MACHINE } },
  views: { meaning: "What a consumer may see, by name.", each: { meaning: "", fields: VIEW_FIELDS } },
  version: { meaning: "Of this format.", vocabulary: ["1"] },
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

function topFields(path: string, before: string): Outline["fields"] {
  if (/^world\.(ya?ml|json)$/i.test(path)) return WORLD;
  if (roleOf(path) === "scenario") return SCENARIO;
  const isInHeader = /^\s*---[ \t]*\n/.test(before) && before.match(/^---[ \t]*$/gm)?.length === 1;
  if (!isInHeader || !/\.(md|markdown)$/i.test(path)) return undefined;
  return /(^|\/)skill\.md$/i.test(path) ? SKILL_HEADER : DOCUMENT_HEADER;
}

function offersAt(
  project: Project,
  outline: Outline,
  { typed, isQuoted, followsKey }: CursorPlace,
): Offers | undefined {
  const { fields, each, vocabulary, shape } = outline;
  if (followsKey && (fields || each)) return undefined;
  if (fields) {
    const { from, offers } = offersFor(project, Object.keys(fields), typed);
    const named = offers.map(({ word }) => ({
      word: isQuoted ? word : `${word}: `,
      hint: fields[word]?.meaning ?? "",
    }));
    return { from, offers: named };
  }
  // The portable form holds a list as one text with commas.
  const start = shape === "list" ? typed.lastIndexOf(",") + 1 : 0;
  const found = vocabulary && offersFor(project, vocabulary, typed.slice(start));
  return found && { ...found, from: start + found.from };
}

/** What may be typed next in a project file, given its text up to the cursor. */
export function textOffers(project: Project, path: string, before: string): Offers | undefined {
  const fields = topFields(path, before);
  const place = fields && cursorPlace(before);
  if (!place) return undefined;
  const outline = place.path.reduce<Outline | undefined>((outer, key) => outer?.each ?? outer?.fields?.[key], {
    meaning: "",
    fields,
  });
  const [part, key = ""] = place.path;
  const isStart = fields === SCENARIO && part === "truth" && place.path.length === 2;
  const values = isStart ? { vocabulary: specOf(project, key).values?.map(formatLiteral) } : {};
  const found = outline && offersAt(project, { ...outline, ...values }, place);
  return found && { ...found, from: before.length - place.typed.length + found.from };
}
