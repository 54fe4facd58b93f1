import { nearestName, type Skill, type SkillForm } from "../../model";
import { isFieldOf, readFields, reportRepeats, standardName } from "../syntax/collections";
import { mismatch } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import { findHeader, readHeader } from "../syntax/header";
import { lineAt } from "../syntax/text";
import { type Entry, type Node, toPlain } from "../syntax/tree";
import { buildSkill, CONTRACT_READERS, SKILL_READERS, type SkillFields } from "./skill-fields";

export const PORTABLE_PREFIX = /^ctxfst[-_]/i;
/** Other tools keep their own `cost` or `timeout` under `metadata`; only these are surely ours without the prefix. */
const UNMISTAKABLE = ["preconditions", "postconditions"];

/** `metadata` is the map that the key is in. */
export const isPortableField = (key: string, metadata: readonly Entry[]): boolean =>
  isFieldOf(CONTRACT_READERS, key.replace(PORTABLE_PREFIX, "")) &&
  (PORTABLE_PREFIX.test(key) || metadata.some((entry) => UNMISTAKABLE.includes(standardName(entry.key))));

/** The contract's fields under `metadata`, renamed as they are at the top level. */
function portableEntries(metadata: Node | undefined, findings: Findings): Entry[] {
  if (metadata === undefined) return [];
  if (metadata.kind !== "map") {
    const hidesContract = /preconditions/i.test(JSON.stringify(toPlain(metadata)));
    if (hidesContract) mismatch(metadata, "metadata", "a map", findings, "Put each field on its own indented line.");
    return [];
  }
  const [ours, others]: [Entry[], Entry[]] = [[], []];
  for (const entry of metadata.entries) {
    const { key, line, node } = entry;
    const name = key.replace(PORTABLE_PREFIX, "");
    const hasPrefix = name !== key;
    if (!isPortableField(key, metadata.entries)) {
      const fix = didYouMean(name, Object.keys(CONTRACT_READERS));
      if (hasPrefix) findings.warn(line, "unknown-field", `a skill has no field ${name}, so ${key} is ignored`, fix);
      others.push(entry);
      continue;
    }
    const standard = `ctxfst-${standardName(name)}`;
    if (node.kind !== "scalar") {
      const message = `${key} is a ${node.kind}, and some loaders drop a skill whose metadata is not all text`;
      findings.warn(line, "metadata-not-text", message, `Write ${standard} as text, with commas between items.`);
    } else if (!hasPrefix || key !== key.toLowerCase()) {
      findings.warn(line, "loose-spelling", `${key} was read as ${standard}`, `Write ${standard}.`);
    }
    ours.push({ key: standardName(name), line, node });
  }
  reportRepeats(others, findings);
  return ours;
}

/** Other tools add fields of their own, so only what looks like a slip for a condition list is reported. */
function warnOfSlips(others: readonly Entry[], findings: Findings): void {
  for (const { key, line } of others) {
    const meant = nearestName(key.replace(PORTABLE_PREFIX, ""), [...UNMISTAKABLE, "idempotent"]);
    if (meant)
      findings.warn(line, "unknown-field", `a skill has no field ${key}, so it is ignored`, `Did you mean ${meant}?`);
  }
}

function readContract(
  entries: readonly Entry[],
  findings: Findings,
): { fields: SkillFields; form: SkillForm } | undefined {
  const errorsBefore = findings.errorCount;
  const portable = portableEntries(entries.find(({ key }) => key.toLowerCase() === "metadata")?.node, findings);
  const foreign = entries.filter(({ key }) => !isFieldOf(SKILL_READERS, key));
  reportRepeats(foreign, findings);
  warnOfSlips(foreign, findings);
  if (findings.errorCount > errorsBefore) return undefined;

  const all = [...entries, ...portable.map((entry) => ({ ...entry, node: { ...entry.node, isListText: true } }))];
  const fields = readFields(
    all.toSorted((a, b) => a.line - b.line),
    SKILL_READERS,
    findings,
  );
  if (portable.length > 0) return { fields, form: "portable" };
  return { fields, form: entries.some(({ key }) => isFieldOf(CONTRACT_READERS, key)) ? "ctxfst" : "plain" };
}

/** A contract below a title is no header to any loader, and must not pass for "no preconditions". */
function findStrayContract(text: string): number | undefined {
  const prose = text.replace(/^(```|~~~).*?(?:^\1|$(?!.))/gms, (block, _fence, offset) =>
    offset === 0 ? block : block.replace(/[^\r\n]/g, " "),
  );
  const field = /^[ \t]*(?:ctxfst-)?preconditions:/m.exec(prose);
  return field ? lineAt(prose, field.index) : undefined;
}

export function readSkillFile(text: string, findings: Findings): Skill | undefined {
  const [fileName, folder = "skill"] = findings.file.split("/").reverse();
  if (fileName !== "SKILL.md") {
    findings.warn(1, "file-name-case", `most loaders do not find a file named ${fileName}`, "Rename it SKILL.md.");
  }
  const header = findHeader(text);
  const strayLine = header ? undefined : findStrayContract(text);
  if (strayLine !== undefined) {
    const fix = "Start the file with ---, the fields, and --- again.";
    return findings.error(strayLine, "missing-header", "these preconditions are not in a header", fix);
  }
  const entries = header ? readHeader(text, header, findings)?.entries : [];
  const contract = entries && readContract(entries, findings);
  if (contract === undefined) return undefined;

  const { fields, form } = contract;
  const name = fields.values.name ?? folder.normalize("NFC");
  const line = fields.lines.name ?? header?.line ?? 1;
  if (fields.values.name === undefined && !fields.unsound.includes("name")) {
    findings.warn(line, "missing-field", `the skill has no name, so it is called ${name}`, "Add name to its header.");
  }
  return buildSkill(name, fields, { form, place: findings.place(line), body: text.slice(header?.bodyStart) }, findings);
}
