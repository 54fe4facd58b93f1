import { projectSignals, writtenSpecOf } from "../../app/session/fact-list";
import {
  admitLiteral,
  COMPARISONS,
  describeValues,
  doneKey,
  type FactSpec,
  fillPattern,
  formatLiteral,
  objectFamiliesOf,
  type Parameter,
  type Project,
  type Subject,
  usageOf,
  type Vocabulary,
} from "../../model";
import { COMPARISON_WORDS } from "../widgets/wording";

export interface Offer {
  /** Ends in a space when more must follow. */
  word: string;
  hint: string;
}

/** Each offer replaces what was typed from `from` on. */
export interface Offers {
  from: number;
  offers: Offer[];
}

const MOST_OFFERS = 50;
const CLAUSE = /^(\s*(?:(?:not|stale|unknown)\s+)?)([^\s=<>!]*)(\s*)((?:(?<=\s)[+-])?[=<>!]*)(\s*)(.*)$/is;
const LEADING_WORDS = {
  condition: [{ word: "NOT ", hint: "is false" }],
  "trigger-condition": [
    { word: "NOT ", hint: "is false" },
    { word: "STALE ", hint: "has gone stale" },
  ],
  effect: [
    { word: "NOT ", hint: "becomes false" },
    { word: "UNKNOWN ", hint: "is forgotten" },
  ],
};
type ClauseKind = keyof typeof LEADING_WORDS;

const OPERATOR_MEANINGS: Record<string, string> = {
  "=": "becomes",
  "+=": "goes up by",
  "-=": "goes down by",
  ...COMPARISON_WORDS,
};

const isSwitch = ({ type }: FactSpec): boolean => type === "boolean" || type === "any";
const offersOf = (words: Iterable<string>, hint = ""): Offer[] => [...new Set(words)].map((word) => ({ word, hint }));

function matching(offers: readonly Offer[], text: string, from: number): Offers {
  const typed = text.slice(from).toLowerCase();
  const rank = ({ word }: Offer): number => (word.toLowerCase().startsWith(typed) ? 0 : 1);
  const found = offers.filter(({ word }) => word.toLowerCase().includes(typed) && word !== text.slice(from));
  return { from, offers: found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_OFFERS) };
}

/** What may stand in braces: a skill's parameters, or in the goal and `initial` the kinds. */
function placeholdersFor({ skills, objects }: Project, subject: Subject | undefined): readonly Parameter[] {
  if (subject?.kind === "world") return [...objects].map(([kind, values]) => ({ name: kind, kind, values }));
  return (subject?.kind === "skill" && skills.get(subject.name)?.parameters) || [];
}

/** The keys about objects that these parameters can fill, such as `link:{from}:{to}`. */
export function keysWith(project: Project, parameters: readonly Parameter[], mayRepeat = false): string[] {
  return objectFamiliesOf(project).flatMap(({ pattern, axes }) => {
    const choices = axes.reduce<Parameter[][]>(
      (starts, { kinds, objects }) => {
        const ofKind = parameters.filter(({ kind }) => kind !== undefined && kinds.includes(kind));
        const fitting =
          ofKind.length > 0
            ? ofKind
            : parameters.filter(({ values }) => values.some((value) => objects.includes(value)));
        return starts
          .flatMap((start) =>
            fitting.filter((next) => mayRepeat || !start.includes(next)).map((next) => [...start, next]),
          )
          .slice(0, MOST_OFFERS);
      },
      [[]],
    );
    return choices.map((choice) =>
      fillPattern(
        pattern,
        choice.map(({ name }) => `{${name}}`),
      ),
    );
  });
}

function keyOffers(project: Project, takesOperator: boolean, subject: Subject | undefined): Offer[] {
  const open = keysWith(project, placeholdersFor(project, subject), subject?.kind === "world");
  return [...open, ...usageOf(project).keys()].map((key) => {
    const spec = writtenSpecOf(project, key);
    const hint = spec.kind === "flag" ? "flag" : describeValues(spec);
    return { word: takesOperator && !isSwitch(spec) ? `${key} ` : key, hint };
  });
}

function clauseOffers(project: Project, kind: ClauseKind, text: string, subject: Subject | undefined): Offers {
  const [, lead = "", key = "", gap = "", operator = "", pause = "", value = ""] = CLAUSE.exec(text) ?? [];
  const isBare = lead.trim() === "";
  if (gap + operator === "") {
    const unused = kind === "effect" ? [] : [...project.skills.keys()].map(doneKey);
    const done = offersOf(
      unused.filter((flag) => !usageOf(project).has(flag)),
      "has succeeded",
    );
    return matching(
      [...keyOffers(project, isBare, subject), ...(isBare ? LEADING_WORDS[kind] : []), ...done],
      text,
      lead.length,
    );
  }
  const spec = writtenSpecOf(project, key);
  if (pause + value !== "") {
    const parameters = (subject?.kind === "skill" ? placeholdersFor(project, subject) : [])
      .filter(({ values }) => values.some((object) => admitLiteral(spec, object) !== undefined))
      .map(({ name, kind = "parameter" }) => ({ word: `{${name}}`, hint: kind }));
    const values = [...parameters, ...offersOf((spec.values ?? []).map(formatLiteral))];
    return matching(operator === "" ? [] : values, text, text.length - value.length);
  }
  const mayCount = spec.type === "number" || spec.type === "any";
  const [changes, comparisons] = mayCount ? [["=", "+=", "-="], COMPARISONS] : [["="], ["==", "!="]];
  const operators = (kind === "effect" ? changes : comparisons).map((sign) => ({
    word: `${sign} `,
    hint: OPERATOR_MEANINGS[sign] ?? "",
  }));
  return matching(isBare ? operators : [], text, text.length - operator.length);
}

function namesIn(project: Project, vocabulary: Exclude<Vocabulary, ClauseKind>, subject: Subject | undefined): Offer[] {
  const { skills, entities, facts, triggers } = project;
  switch (vocabulary) {
    case "key":
      return keyOffers(project, false, subject);
    case "skill":
      return offersOf(skills.keys(), "skill");
    case "node":
      return [...entities.values()].map(({ id, name }) => ({ word: id, hint: name }));
    case "source":
      return offersOf(["user", ...[...facts.values()].flatMap(({ owners }) => owners ?? []), ...skills.keys()]);
    case "module":
      return offersOf(["llm", ...triggers.map(({ wake }) => wake)]);
    case "signal":
      return offersOf(projectSignals(project));
    default:
      return offersOf(vocabulary);
  }
}

/** What may finish or follow the text of one value. */
export function offersFor(project: Project, vocabulary: Vocabulary, text: string, subject?: Subject): Offers {
  return vocabulary === "condition" || vocabulary === "trigger-condition" || vocabulary === "effect"
    ? clauseOffers(project, vocabulary, text, subject)
    : matching(namesIn(project, vocabulary, subject), text, text.length - text.trimStart().length);
}
