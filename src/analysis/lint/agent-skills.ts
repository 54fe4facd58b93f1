import { findYamlExtras, type YamlExtra } from "../../formats/syntax/yaml-extras";
import { type Diagnostic, inWords, type Project, type Skill } from "../../model";
import { hasOwnFile, placeIn, type Sources } from "../sources";

const ALLOWED_FIELDS = new Set(["name", "description", "license", "compatibility", "allowed-tools", "metadata"]);
const LONGEST = { name: 64, description: 1024, compatibility: 500 };
const TOP_LEVEL_FIELD = /^["']?([\p{L}\p{N}_][\p{L}\p{N}_ .-]*)["']?:(?:\s|$)/u;
const REJECTS = "the Agent Skills validator rejects";
const code = "agent-skills";

const lengthOf = (text: string): number => [...text].length;

const isValidName = (name: string): boolean =>
  /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u.test(name) && name === name.toLowerCase() && lengthOf(name) <= LONGEST.name;

function lintName(project: Project, skill: Skill): Diagnostic[] {
  const { name, place } = skill;
  const folder = place.file.split("/").at(-2)?.normalize("NFKC");
  const isValid = isValidName(name.normalize("NFKC"));
  if (isValid && (folder === undefined || folder === name.normalize("NFKC"))) return [];
  const to = folder ?? (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  const rule = isValid
    ? `it must be the same as its folder's, ${folder}`
    : `it must be at most ${LONGEST.name} lower-case letters and digits, with single hyphens between them`;
  const repair: Diagnostic["repair"] =
    isValidName(to) && !project.skills.has(to)
      ? { label: `Rename to ${to}`, edits: [{ op: "rename", kind: "skill", name, to }] }
      : undefined;
  const fix = "Give the skill and its folder the same valid name.";
  return [{ severity: "warning", code, ...place, message: `${REJECTS} the name ${name}: ${rule}`, fix, repair }];
}

function lintDescription(skill: Skill): Diagnostic[] {
  const length = lengthOf(skill.description);
  if (length > 0 && length <= LONGEST.description) return [];
  const problem = length === 0 ? "has no description" : `has a description of ${length} characters`;
  const fix = `Say what it does and when to use it, in at most ${LONGEST.description} characters.`;
  const message = `${skill.name} ${problem}, which ${REJECTS}`;
  return [{ severity: "warning", code, ...placeIn(skill, "description"), message, fix }];
}

interface HeaderField {
  name: string;
  line: number;
  text: string;
}

function fieldsOf(header: readonly string[]): HeaderField[] {
  const fields: HeaderField[] = [];
  header.slice(0, -2).forEach((text, index) => {
    const [lead, name] = TOP_LEVEL_FIELD.exec(text) ?? [];
    const last = fields.at(-1);
    if (name !== undefined) fields.push({ name, line: index + 1, text: text.slice(lead?.length).trim() });
    else if (last) last.text += ` ${text.trim()}`;
  });
  return fields;
}

function lintCompatibility({ place }: Skill, fields: readonly HeaderField[]): Diagnostic[] {
  const field = fields.find(({ name }) => name === "compatibility");
  const text = field?.text.replace(/^(?:[>|][+-]?|["'])|["']$/g, "").trim() ?? "";
  if (!field || lengthOf(text) <= LONGEST.compatibility) return [];
  const message = `${REJECTS} a compatibility note of more than ${LONGEST.compatibility} characters`;
  return [{ severity: "warning", code, file: place.file, line: field.line, message, fix: "Shorten it." }];
}

const ONE_A_LINE = "Write one item a line, or put the value in quotes.";
const SPELL_OUT = "Write the value out, or put it in quotes.";
/** The validator reads a subset of YAML. */
const EXTRAS: Record<YamlExtra, [what: string, fix: string]> = {
  "flow-seq-start": ["a list in [brackets]", ONE_A_LINE],
  "flow-map-start": ["a map in {braces}", ONE_A_LINE],
  anchor: ["a YAML anchor", SPELL_OUT],
  alias: ["a YAML alias", SPELL_OUT],
  tag: ["a YAML tag", SPELL_OUT],
};

/** Reports YAML that the validator rejects: the first in each allowed field. Other fields are rejected anyway. */
function lintYaml({ place: { file } }: Skill, header: readonly string[], fields: readonly HeaderField[]): Diagnostic[] {
  const extras = findYamlExtras(header.slice(0, -2).join("\n"));
  return fields.flatMap(({ name, line: first }, index): Diagnostic[] => {
    const end = fields[index + 1]?.line ?? header.length;
    const extra = extras.find(({ line }) => line >= first && line < end);
    if (!extra || !ALLOWED_FIELDS.has(name)) return [];
    const [what, fix] = EXTRAS[extra.kind];
    return [{ severity: "warning", code, file, line: extra.line, message: `${REJECTS} ${what}, as in ${name}`, fix }];
  });
}

/** Reports a --- that misleads the validator, which ends the header at the second one, wherever in a line it is. */
function lintFences({ place: { file } }: Skill, header: readonly string[], sources: Sources): Diagnostic[] {
  const found: Diagnostic[] = [];
  const warn = (line: number, message: string, fix: string): void => {
    found.push({ severity: "warning", code, file, line, message, fix });
  };
  if (sources.hasByteOrderMark(file))
    warn(1, `${REJECTS} a file that starts with a byte order mark`, "Save it as UTF-8 without one.");
  const opening = header.findIndex((text) => text.includes("---"));
  const inner = header.slice(0, -2).findIndex((text, index) => index > opening && text.includes("---"));
  if (inner >= 0) {
    const message = "the Agent Skills validator ends the header at this ---, and rejects or loses the rest";
    warn(inner + 1, message, "Use another mark, such as a dash.");
  }
  if (header.at(-2)?.startsWith("..."))
    warn(header.length - 1, `${REJECTS} a header that ends with ...`, "End it with ---.");
  return found;
}

interface ExtraField extends HeaderField {
  skill: Skill;
}

/** Reports fields outside the format, as one note for the project, since they are often a deliberate habit. */
function extraFields(extras: readonly ExtraField[], advice: Pick<Diagnostic, "fix" | "repair">): Diagnostic[] {
  const [first] = extras;
  if (!first) return [];
  const names = inWords([...new Set(extras.map(({ name }) => name))]);
  const skills = inWords([...new Set(extras.map(({ skill }) => skill.name))]);
  const message = `${REJECTS} ${names} at the top of a header, as in ${skills}`;
  return [{ severity: "info", code, file: first.skill.place.file, line: first.line, message, ...advice }];
}

/** What the reference validator of the Agent Skills format refuses, beyond what the readers have reported. */
export function lintAgentSkills(project: Project, sources: Sources): Diagnostic[] {
  const [contract, foreign]: [ExtraField[], ExtraField[]] = [[], []];
  const broken = new Set(project.diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file));
  const sound = [...project.skills.values()].filter((skill) => hasOwnFile(skill) && !broken.has(skill.place.file));
  const found = sound.flatMap((skill) => {
    const header = sources.headerOf(skill);
    const fields = fieldsOf(header);
    const readLines = new Set(Object.values(skill.lines));
    for (const field of fields.filter(({ name }) => !ALLOWED_FIELDS.has(name.toLowerCase()))) {
      (readLines.has(field.line) ? contract : foreign).push({ ...field, skill });
    }
    return [
      ...lintName(project, skill),
      ...lintDescription(skill),
      ...lintCompatibility(skill, fields),
      ...lintYaml(skill, header, fields),
      ...lintFences(skill, header, sources),
    ];
  });
  return [
    ...found,
    ...extraFields(contract, {
      fix: "The portable form keeps the same contract under metadata.",
      repair: { label: "Convert to the portable form", edits: [{ op: "convert", form: "portable" }] },
    }),
    ...extraFields(foreign, { fix: "Move them under metadata, unless your agent reads them where they are." }),
  ];
}
