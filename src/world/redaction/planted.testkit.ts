import fc from "fast-check";
import { parseEvent } from "../../formats";
import { EVENT_KINDS, STAMP_FIELDS } from "../../model";
import { matchSignature } from "../actions/signature";
import { projectOf } from "../world.testkit";

/** Stands where a test puts its secret. */
const MARK = "PLANTED";

const facts = { note: { type: "text" }, door: { values: ["open", "shut"] }, "room.*": { type: "text" } };
const skills = {
  read: { match: { tools: ["Read"], failsIf: "." }, post: ["seen:{path}"] },
  write: { match: { tools: ["Write"] }, pre: ["seen:{path}"] },
};
export const project = projectOf({ facts, skills });

/** Its rules read values, so its digests hold verdicts and effects. */
export const valueProject = projectOf({
  audit: ["goal-unmet"],
  goal: [JSON.stringify({ rule: 'fact("note") == ""' })],
  facts: { ...facts, "room.*": { type: "record" } },
  skills: {
    read: { ...skills.read, post: ["room.{path} = {output}", "seen:{text}"] },
    write: { ...skills.write, pre: [JSON.stringify({ rule: 'known("room.*", args.path)', say: "Read {path}." })] },
    hear: { match: { tools: [], message: "user" }, post: ["note = {text}"] },
  },
});

const oneOf = fc.constantFrom;
const text = oneOf(MARK, `FAIL: ${MARK} failed`, `/home/${MARK}/a b`);
const key = oneOf(
  MARK,
  "note",
  "door",
  "scratch.n",
  ...["scratch.", "room.", "seen:", "done:"].map((lead) => lead + MARK),
);
const scalar = fc.oneof(text, oneOf(true, 3, "open"));
const json = fc.letrec((tie) => ({
  any: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie("any"), { maxLength: 2 }), tie("map")),
  map: fc.dictionary(oneOf(MARK, "path", "command"), tie("any"), { minKeys: 1, maxKeys: 3 }),
}));
const name = (field) => {
  const known =
    { tool: ["Read", "Write"], skill: ["read"], call: ["c"], rules: [project, valueProject].map(matchSignature) }[
      field.of
    ] ?? [];
  return oneOf(MARK, `read-${MARK}`, ...known);
};
const clause = (operator) =>
  fc.oneof(
    key,
    key.map((key) => `NOT ${key}`),
    key.map((key) => `${key} ${operator} "${MARK} x"`),
  );
const rule = fc
  .tuple(key, clause("=="))
  .chain(([key, line]) =>
    oneOf({ rule: `fact("${key}") == "${MARK}"` }, { any: [line, { rule: `"${MARK}" == ""` }] }, { that: [line] }),
  )
  .map((body) => JSON.stringify({ name: MARK, say: `Mind ${MARK}.`, ...body }));

const FORMS = {
  instant: () => fc.nat(1000),
  boolean: () => fc.boolean(),
  number: ({ least = 0, most = 9 }) => fc.integer({ min: least, max: most }),
  choice: ({ words }) => oneOf(...words),
  duration: () => oneOf("5s"),
  lifetime: () => oneOf("5s", "never"),
  "private-text": () => text,
  "private-data": () => json.map,
  "private-id": () => text,
  "raw-span": () => oneOf({ line: 1, offset: 0, length: 1, file: 0 }),
  name,
  label: name,
  key: () => key,
  "key-pattern": () => fc.oneof(key, oneOf("*", "seen:{path}", `${MARK}*`)),
  condition: () => fc.oneof(clause("=="), rule),
  effect: () => clause("="),
  value: () => scalar,
  "reported-value": () => json.any,
  arguments: () => FORMS["private-data"](),
  likelihood: () => oneOf({ [MARK]: 1, open: 2 }),
  list: ({ item }) => fc.array(arbitraryOf(item), { maxLength: 2 }),
  map: ({ name, item }) => fc.dictionary(arbitraryOf(name), arbitraryOf(item), { maxKeys: 2 }),
  record: ({ fields }) => recordOf(fields),
};

const arbitraryOf = (field) => FORMS[field.form](field);

/** Each record also has fields that the table does not know. */
function recordOf(fields) {
  const entries = Object.entries(fields);
  const known = Object.fromEntries(entries.map(([name, field]) => [name, arbitraryOf(field)]));
  const requiredKeys = entries.filter(([, field]) => !field.isOptional || field.neededUnlessOp).map(([name]) => name);
  return fc.record({ ...known, extra: json.any, [MARK]: json.any }, { requiredKeys });
}

/** Events of one kind, with a mark in every field that can hold text. It follows the table, so it covers new kinds. */
export const markedEvent = (type) =>
  recordOf({ ...STAMP_FIELDS, ...EVENT_KINDS[type] }).map((fields) => ({ ...fields, type }));

/** The event as the reader gives it, with `secret` in the place of each mark. */
export function planted(marked, secret) {
  const event = parseEvent(JSON.parse(JSON.stringify(marked).replaceAll(MARK, secret)));
  if (!event.ok) throw new Error(event.problem);
  return event.value;
}
