import { SENSOR_SOURCE, type Series, type SeriesType, seriesId } from "../../formats";
import {
  canonicalDuration,
  type FactSpec,
  isBuiltInKey,
  isScratchKey,
  type Project,
  type ProjectEdit,
  parseDuration,
  parseKey,
  specOf,
} from "../../model";

/** What the user has changed about a series. `lifetime` is as typed. */
export type SeriesChange = Partial<Pick<Series, "key" | "type" | "isUsed"> & { lifetime: string }>;

/** A series as it will be imported. */
export interface SensorFact extends Series {
  lifetime: string;
  /** Set when the project already declares the key. Its declaration then stands, but for a new lifetime. */
  declared: FactSpec | undefined;
  problem: { field: "key" | "lifetime"; text: string } | undefined;
}

function typeUnder(declared: FactSpec | undefined, wanted: SeriesType): SeriesType {
  if (declared === undefined || declared.type === "any" || declared.type === "record") return wanted;
  if (declared.type !== "list") return declared.type;
  return wanted === "boolean" ? "text" : wanted;
}

function keyProblem(key: string, spec: FactSpec | undefined): string | undefined {
  const read = parseKey(key);
  if (!read.ok) return read.problem;
  if (key.includes("*")) return `the key "${key}" holds "*"`;
  if (isBuiltInKey(key) || isScratchKey(key)) return `the key "${key}" starts with a reserved word`;
  if (spec?.owners && !spec.owners.includes(SENSOR_SOURCE)) {
    return `only ${spec.owners.join(", ")} may write "${key}": add ${SENSOR_SOURCE} to its owners, or choose another key`;
  }
  return spec?.kind === "machine" ? `"${key}" is a state machine of this project` : undefined;
}

function lifetimeProblem(lifetime: string): string | undefined {
  if (lifetime.trim() === "") return undefined;
  const duration = parseDuration(canonicalDuration(lifetime));
  if (!duration.ok) return duration.problem;
  return duration.value > 0 ? undefined : "a lifetime must be longer than zero";
}

/** `project` is the one that the facts will join, if it exists yet. */
export function sensorFacts(
  proposed: readonly Series[],
  changes: ReadonlyMap<string, SeriesChange>,
  project: Project | undefined,
): SensorFact[] {
  const taken = new Set<string>();
  return proposed.map((series): SensorFact => {
    const changed = { lifetime: "", ...series, ...changes.get(seriesId(series)) };
    const key = changed.key.normalize("NFC");
    const spec = project && specOf(project, key);
    const declared = spec?.kind === "declared" ? spec : undefined;
    const fact = { ...changed, key, declared, type: typeUnder(declared, changed.type), problem: undefined };
    if (!fact.isUsed) return fact;
    const clash = taken.has(key) ? `two series have the key "${key}"` : undefined;
    taken.add(key);
    const ofKey = keyProblem(key, spec) ?? clash;
    const text = ofKey ?? lifetimeProblem(fact.lifetime);
    return text === undefined ? fact : { ...fact, problem: { field: ofKey ? "key" : "lifetime", text } };
  });
}

export function declarationsOf(facts: readonly SensorFact[]): ProjectEdit[] {
  return facts.flatMap(({ key: name, type, isUsed, declared, lifetime }): ProjectEdit[] => {
    const valid_for = canonicalDuration(lifetime.trim());
    if (!isUsed) return [];
    if (declared) return valid_for ? [{ op: "set", kind: "fact", name, field: "valid_for", value: valid_for }] : [];
    return [{ op: "add", kind: "fact", name, fields: { layer: "physical", type, ...(valid_for && { valid_for }) } }];
  });
}
