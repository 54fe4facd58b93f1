// Proposes the fact that "Remember this" writes.
import { formatFieldPath, type Project } from "../../model";
import { typeOf } from "../../workers/recordings/data-shape";
import type { EffectDraft } from "./drafts";
import { fieldNameOf, type PickedField } from "./picked-field";

const IDENTIFIER = /(?:^|[_-])(?:id|ID|uuid|sku|number|key|code|path|name|email|url)$|[a-z](?:Id|ID)$/;
const ID_SUFFIX = /[_-]?(?:id|uuid|number|key|code)$/i;
/** A call with more arguments than this makes something, and its result names it. */
const MOST_LOOK_UP_ARGUMENTS = 2;

const keyFieldsOf = (value: unknown): [string, unknown][] =>
  Object.entries(typeOf(value) === "map" ? (value as object) : {}).filter(
    ([name, inner]) => /^[\w-]+$/.test(name) && ["text", "number"].includes(typeOf(inner)),
  );

/** The placeholders that could tell one remembered thing from another, and the likeliest, if any is likely. */
export function identifiersOf({ call, output, root, path }: PickedField): { all: string[]; best: string | undefined } {
  const args = keyFieldsOf(call.args).filter(([name]) => root !== "args" || path.join() !== name);
  const ids = args.filter(([name]) => IDENTIFIER.test(name)).map(([name]) => name);
  const results = keyFieldsOf(output).filter(([name]) => IDENTIFIER.test(name));
  const made = results.find(([name]) => ID_SUFFIX.test(name));
  const ofResult = made && (args.find(([, value]) => value === made[1])?.[0] ?? `output.${made[0]}`);
  const isLookUp = Object.keys(call.args).length <= MOST_LOOK_UP_ARGUMENTS;
  const only = args.length === 1 && isLookUp ? args[0]?.[0] : undefined;
  return {
    all: [...args.map(([name]) => name), ...results.map(([name]) => `output.${name}`)],
    best: (isLookUp ? ids[0] : undefined) ?? ofResult ?? ids[0] ?? only,
  };
}

const keyWord = (text: string): string => text.replace(/[^\p{L}\p{N}_-]+/gu, "_");

/** `order:{order_id}` for a whole output, and `order.status:{order_id}` for a field. */
function keyFor(project: Project, picked: PickedField, identifier: string | undefined): string {
  const idName = identifier?.split(".").at(-1) ?? "";
  const to = formatFieldPath(picked.path, picked.root);
  // What another tool already remembers about the same thing is the same fact.
  const earlier = [...project.skills.values()]
    .flatMap(({ postconditions }) => postconditions)
    .find(
      (effect) =>
        effect.op === "compute" &&
        effect.to.source === to &&
        /\{(?:\w+\.)?([\w-]+)\}$/.exec(effect.key)?.[1] === idName,
    );
  if (earlier && idName.replace(ID_SUFFIX, "")) return earlier.key.replace(/\{[^{]*$/, `{${identifier}}`);
  const tool = picked.call.tool.replace(/^.*__/, "").replace(/^(?:get|find|fetch|read|look_?up)[_-]/i, "");
  const thing = keyWord(idName.replace(ID_SUFFIX, "") || tool);
  const name =
    picked.path.length === 0 && picked.root === "output" ? thing : `${thing}.${keyWord(fieldNameOf(picked))}`;
  return identifier === undefined ? name : `${name}:{${identifier}}`;
}

/** For a field of a list's item: the list, the way on from the item, and a field that tells the items apart. */
function listAround({ call, output, root, path }: PickedField): { each: string; to: string; id: string } | undefined {
  const index = path.findIndex((step) => typeof step === "number");
  if (index < 0) return undefined;
  const [toList, rest] = [path.slice(0, index), path.slice(index + 1)];
  const start: unknown = root === "args" ? call.args : output;
  const items = toList.reduce((holder, step) => (holder as Record<string, unknown>)[step], start) as unknown[];
  const valuesOf = (name: string): Set<unknown> => new Set(items.map((item) => new Map(keyFieldsOf(item)).get(name)));
  const id = keyFieldsOf(items[path[index] as number])
    .map(([name]) => name)
    .find((name) => IDENTIFIER.test(name) && name !== rest.join() && valuesOf(name).size === items.length);
  return id === undefined ? undefined : { each: formatFieldPath(toList, root), to: formatFieldPath(rest, "item"), id };
}

/** A field of a list's item is remembered for every item, if the items have an identifier. */
export function proposeMemory(
  project: Project,
  picked: PickedField,
  identifier = identifiersOf(picked).best ?? "",
): EffectDraft {
  const [type, list] = [typeOf(picked.value), listAround(picked)];
  const key = keyFor(project, picked, identifier || undefined);
  return {
    key: list ? `${key}:{item.${list.id}}` : key,
    to: list?.to ?? formatFieldPath(picked.path, picked.root),
    each: list?.each ?? "",
    if: "",
    type: type === "text" || type === "number" || type === "boolean" ? type : "record",
  };
}
