import type { Entity, Skill } from "../../model";
import { buildSkill, SKILL_READERS } from "../project/skill-fields";
import { type Fields, listOf, readFields, valuesOf, wordsOf } from "../syntax/collections";
import { type Field, identifier, mismatch, text } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import { findHeader, type Header, readHeader } from "../syntax/header";
import { lineAt } from "../syntax/text";
import { type Entry, type MapNode, plainEntries } from "../syntax/tree";

export interface Chunk {
  /** The entities and states that it documents. */
  subjects: readonly string[];
  text: string;
}

interface CtxfstDocument {
  /** Every entity, whether or not it is also in `skills`. */
  entities: Entity[];
  skills: Skill[];
  chunks: Chunk[];
}

const NODE_FIELDS = { id: identifier, name: text, type: text, aliases: wordsOf(text) };
const CHUNK_FIELDS = { id: identifier, context: text, entities: wordsOf(identifier), state_refs: wordsOf(identifier) };

/** CtxFST maps may hold any further fields, and always have an id. */
const identified = <T>(build: (node: MapNode, findings: Findings) => T | undefined): Field<T> => ({
  schema: {},
  read(node, name, findings) {
    if (node.kind !== "map") return mismatch(node, `an item of ${name}`, "a map with an id", findings);
    const id = node.entries.find(({ key }) => key.toLowerCase() === "id")?.node;
    if (id && !(id.kind === "scalar" && id.value === null)) return build(node, findings);
    return findings.error(node.line, "missing-field", `an item of ${name} has no id`, "Add id.");
  },
});

function toEntity(
  { values, others }: Fields<typeof NODE_FIELDS>,
  line: number,
  findings: Findings,
): Entity | undefined {
  const { id, name, type = "", aliases } = values;
  if (id === undefined) return undefined;
  const place = findings.place(line);
  return {
    id,
    name: name ?? id,
    type,
    aliases: valuesOf(aliases),
    documentation: "",
    extra: plainEntries(others),
    place,
  };
}

export const graphNode: Field<Entity> = identified((node, findings) =>
  toEntity(readFields(node.entries, NODE_FIELDS, findings), node.line, findings),
);

const hasConditions = ({ key, node }: Entry): boolean =>
  /^(pre|post)[-_ ]?conditions$/i.test(key) &&
  (node.kind === "list" ? node.items.length > 0 : node.kind === "map" || Boolean(node.value));

const documentEntity = identified((node, findings): { entity: Entity; skill?: Skill } | undefined => {
  const fields = readFields(node.entries, NODE_FIELDS, findings);
  const entity = toEntity(fields, node.line, findings);
  if (entity === undefined || !fields.others.some(hasConditions)) return entity && { entity };
  // Both spellings are CtxFST's own, so neither earns a warning.
  const entries = fields.others.map((entry) =>
    entry.key === "relatedSkills" ? { ...entry, key: "related_skills" } : entry,
  );
  const origin = { form: "entity", place: entity.place, label: entity.name } as const;
  return { entity, skill: buildSkill(entity.id, readFields(entries, SKILL_READERS, findings), origin, findings) };
});

const chunkRecord = identified((node, findings) => readFields(node.entries, CHUNK_FIELDS, findings).values);

function readChunkBodies(source: string, header: Header, findings: Findings): Map<string, string> {
  const bodies = new Map<string, string>();
  const tags = /<chunk(\s[^<>]*)>|<\/chunk\s*>/gi;
  tags.lastIndex = header.bodyStart;
  let open: { id: string; start: number } | undefined;
  let unclosed: typeof open;
  const close = (end: number): void => {
    if (open) bodies.set(open.id, source.slice(open.start, end).trim());
  };
  for (const tag of source.matchAll(tags)) {
    const id = /\sid\s*=\s*(["'])(.*?)\1/i.exec(tag[1] ?? "")?.[2]?.normalize("NFC");
    if (id !== undefined) unclosed ??= open;
    close(tag.index);
    open = id === undefined ? undefined : { id, start: tag.index + tag[0].length };
  }
  close(source.length);
  unclosed ??= open;
  if (unclosed) {
    const message = `the chunk ${unclosed.id} is never closed`;
    findings.warn(lineAt(source, unclosed.start), "unclosed-chunk", message, "End it with </Chunk>.");
  }
  return bodies;
}

/** Decided from the text alone, so that other people's Markdown is never parsed or complained about. */
export function hasCtxfstHeader(source: string): boolean {
  const header = findHeader(source);
  const yaml = header?.isClosed ? source.slice(header.start, header.end) : "";
  return /^["']?(entities|chunks)["']?:/im.test(yaml) && /\bid["']?:/i.test(yaml);
}

export function readCtxfstDocument(source: string, findings: Findings): CtxfstDocument | undefined {
  const header = findHeader(source);
  if (header === undefined) {
    const fix = "Start the file with ---, its entities and chunks, and --- again.";
    return findings.error(1, "missing-header", "the CtxFST document has no header", fix);
  }
  const map = readHeader(source, header, findings);
  if (map === undefined) return undefined;
  const table = { entities: listOf(documentEntity), chunks: listOf(chunkRecord) };
  const { values } = readFields(map.entries, table, findings);
  const bodies = readChunkBodies(source, header, findings);
  const items = valuesOf(values.entities);
  return {
    entities: items.map(({ entity }) => entity),
    skills: items.flatMap(({ skill }) => skill ?? []),
    chunks: valuesOf(values.chunks).map(({ id = "", context = "", entities, state_refs }) => ({
      subjects: [...new Set([...valuesOf(entities), ...valuesOf(state_refs)])],
      text: bodies.get(id) || context,
    })),
  };
}
