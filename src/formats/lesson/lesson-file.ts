import {
  assembleProject,
  type Choice,
  CONTROLS,
  LANGUAGES,
  type Lesson,
  type LessonStep,
  PANELS,
  type Project,
  type Target,
  type Wording,
} from "../../model";
import { isProjectPath } from "../project/paths";
import { conditionDefinitions } from "../project/rule-fields";
import { isNewerVersion, VERSION_FIELD } from "../project/version";
import { Names } from "../scenario/names";
import {
  type Fields,
  type FieldTable,
  oneOrMore,
  readRecord,
  recordSchema,
  valuesOf,
  wordsOf,
} from "../syntax/collections";
import { type Field, identifier, type JsonSchema, oneOf, text, truth } from "../syntax/field";
import { didYouMean, Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";
import { check, checkName, position } from "./check-fields";

/** A map with the table's fields. `make` is only called when those that are `required` are there. */
function record<Table extends FieldTable, Needed extends keyof Table & string, T>(
  what: string,
  table: Table,
  required: Needed[],
  make: (
    values: Fields<Table>["values"] & Required<Pick<Fields<Table>["values"], Needed>>,
    refuse: (message: string, fix?: string) => undefined,
  ) => T | undefined,
): Field<T> {
  return {
    schema: recordSchema(table, required),
    read(node, _name, findings) {
      const refuse = (message: string, fix?: string): undefined => findings.error(node.line, "bad-field", message, fix);
      const read = readRecord(node, table, what, findings);
      if (!read || read.unsound.length > 0) return undefined;
      const missing = required.find((name) => read.values[name] === undefined);
      return missing ? refuse(`${what} needs ${missing}`) : make(read.values as Parameters<typeof make>[0], refuse);
    },
  };
}

const translations = record("a text", Object.fromEntries(LANGUAGES.map((tag) => [tag, text])), [], (values, refuse) =>
  Object.keys(values).length > 0
    ? (values as Wording)
    : refuse(`a text needs one of ${LANGUAGES.join(", ")}`, "Put a text that holds a colon in quotes."),
);

const wording: Field<Wording> = {
  schema: { anyOf: [text.schema, translations.schema] },
  read(node, name, findings) {
    if (node.kind === "map") return translations.read(node, name, findings);
    const en = text.read(node, name, findings);
    return en === undefined ? undefined : { en };
  },
};

const panels = wordsOf(oneOf(PANELS), "allow");

const target = (names: Names): Field<Target> => ({
  schema: { type: "string" },
  read(node, name, findings) {
    const typed = identifier.read(node, name, findings);
    if (typed === undefined) return undefined;
    const [kind, id] = typed.split(/\s+(.*)/);
    if ((kind === "fact" || kind === "skill") && id) {
      checkName(kind, id, node.line, names);
      return { kind, id };
    }
    const control = CONTROLS.find((each) => each === typed);
    if (control) return { kind: "control", id: control };
    const panel = PANELS.find((each) => each === typed);
    if (panel) return { kind: "panel", id: panel };
    const fix = didYouMean(typed, [...CONTROLS, ...PANELS]) ?? "Name a control, a panel, fact KEY or skill NAME.";
    return findings.error(node.line, "bad-field", `there is no ${typed} to point at`, fix);
  },
});

const choice = record(
  "a choice",
  { text: wording, right: truth, why: wording },
  ["text"],
  ({ text, right = false, why }): Choice => ({ text, isRight: right, why }),
);

function step(names: Names): Field<LessonStep> {
  const hint = record("a hint", { when: check(names), say: wording }, ["say"], ({ when, say }) => ({ when, say }));
  const table = {
    say: wording,
    show: panels,
    point: target(names),
    choices: oneOrMore(choice),
    until: check(names),
    hints: oneOrMore(hint),
    why: wording,
    challenge: truth,
  };
  return record("a step", table, ["say"], (values, refuse) => {
    const { say, show, point, choices = [], until, hints = [], why, challenge = false } = values;
    if (choices.length > 0 && until) return refuse("a step has choices or until, not both", "Make it two steps.");
    if (choices.length > 0 && !choices.some(({ isRight }) => isRight))
      return refuse("none of this step's choices is right", "Give one right: true.");
    if (challenge && choices.length === 0 && !until) return refuse("a challenge needs choices or until");
    return { say, show: show && valuesOf(show), point, choices, until, hints, why, isChallenge: challenge };
  });
}

const sessionIn = (paths: readonly string[]): Field<string> => ({
  schema: identifier.schema,
  read(node, name, findings) {
    const path = identifier.read(node, name, findings)?.replace(/^\.\//, "");
    if (path === undefined || (paths.includes(path) && !isProjectPath(path))) return path;
    return findings.error(
      node.line,
      "bad-field",
      `the folder has no session ${path}`,
      didYouMean(
        path,
        paths.filter((each) => !isProjectPath(each)),
      ),
    );
  },
});

function lessonField(names: Names, paths: readonly string[]): Field<Lesson> {
  const table = {
    version: VERSION_FIELD,
    title: wording,
    summary: wording,
    translated_by: identifier,
    session: sessionIn(paths),
    position,
    show: panels,
    panels_at: oneOf(["right", "below"] as const),
    steps: oneOrMore(step(names)),
  };
  return record("the lesson", table, ["title", "steps"], (values, refuse): Lesson | undefined => {
    const {
      title,
      summary,
      translated_by: translatedBy,
      session,
      position,
      show,
      panels_at: panelsAt = "right",
    } = values;
    if (values.steps.length === 0) return refuse("the lesson has no steps");
    const steps = values.steps.map((each) => ({ ...each, show: each.show ?? (show && valuesOf(show)) }));
    return { title, summary, translatedBy, session, position, panelsAt, steps };
  });
}

export function lessonSchema(): JsonSchema {
  const names = new Names(assembleProject({}), new Findings(""));
  return {
    title: "Worldbench lesson",
    ...lessonField(names, []).schema,
    $defs: { ...conditionDefinitions(), check: check(names).definition() },
  };
}

/** Undefined if there is any error, since half a lesson would strand the learner. `paths` are the folder's files. */
export function readLesson(
  node: Node,
  project: Project,
  paths: readonly string[],
  findings: Findings,
): Lesson | undefined {
  if (isNewerVersion(node, findings)) return undefined;
  const names = new Names(project, findings, "lesson");
  const lesson = lessonField(names, paths).read(node, "the lesson", findings);
  names.reportStrangers();
  return findings.errorCount === 0 ? lesson : undefined;
}
