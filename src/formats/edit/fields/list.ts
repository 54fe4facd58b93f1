import { commaSeparated, MAP_TEXT, splitAtCommas, wordsIn } from "../../syntax/list-text";
import { isEmpty, type Node } from "../../syntax/tree";
import { refuse } from "../refused-edit";
import { mapText, reshape } from "../text/difference";
import { replaced } from "../text/lines";
import { itemsOf, listNode, toNode } from "../text/patch";
import { removeIfEmptied, removeValue, type Slot, writeValue } from "./slot";

/** The list's text, if it is written as one text with commas. */
function listText({ draft, path, isPortable }: Slot): string | undefined {
  const node = draft.get(path);
  if (node === undefined || isEmpty(node)) return isPortable ? "" : undefined;
  return node.kind === "scalar" ? node.text : undefined;
}

const split = (text: string): Node[] => splitAtCommas({ kind: "scalar", line: 0, value: text, text });

export function readItems(slot: Slot): readonly Node[] {
  const text = listText(slot);
  return text === undefined ? wordsIn(listNode([...itemsOf(slot.draft.get(slot.path))])) : split(text);
}

/** Full-width commas become plain ones, so that YAML counts the items as we do. */
function partItems(slot: Slot): void {
  const items = readItems(slot);
  if (items.length > itemsOf(slot.draft.get(slot.path)).length) slot.draft.set(slot.path, listNode([...items]));
}

function spellBetweenCommas(item: Node, old: Node | undefined): string {
  const text = item.kind === "scalar" ? item.text : mapText(item, old);
  const fits = (spelling: string): boolean => {
    const [first, second, third] = split(`${spelling}, ${spelling}`);
    return [first, second].every((each) => each?.kind === "scalar" && each.text === text) && third === undefined;
  };
  const spelling = [text, `"${text}"`, `'${text}'`].find(fits);
  return spelling ?? refuse(`${JSON.stringify(text)} cannot be an item of a list that is written as text with commas`);
}

/** At an index past the last item, it is added. */
export function writeItem(slot: Slot, index: number, item: Node): void {
  const text = listText(slot);
  if (text === undefined) {
    partItems(slot);
    const path = [...slot.path, index];
    const old = slot.draft.get(path);
    if (item.kind !== "map") slot.draft.set(path, item);
    else if (old?.kind === "scalar" && MAP_TEXT.test(old.text)) slot.draft.set(path, toNode(mapText(item, old)));
    else reshape(slot.draft, path, item);
    return;
  }
  const ranges = commaSeparated(text);
  const [previous, last] = [ranges.at(-2), ranges.at(-1)];
  const end = last?.end ?? text.indexOf("[") + 1;
  const usualSeparator = previous && last ? text.slice(previous.end, last.start) : ", ";
  const separator = last && index === ranges.length ? usualSeparator : "";
  writeValue(
    slot,
    toNode(
      replaced(text, ranges[index] ?? { start: end, end }, separator + spellBetweenCommas(item, split(text)[index])),
    ),
  );
}

/** With its last item the field goes too, unless it is written in brackets or `staysEmpty`. */
export function removeItem(slot: Slot, index: number, staysEmpty = false): void {
  const { draft, path } = slot;
  const text = listText(slot);
  if (text === undefined) {
    partItems(slot);
    draft.remove([...path, index]);
    if (!staysEmpty && !slot.isPortable) removeIfEmptied(draft, path);
    return;
  }
  const ranges = commaSeparated(text);
  const [previous, own, next] = [ranges[index - 1], ranges[index], ranges[index + 1]];
  if (own === undefined) return;
  const range = previous ? { start: previous.end, end: own.end } : { start: own.start, end: next?.start ?? own.end };
  const rest = replaced(text, range, "");
  if (/[^\s,]/.test(rest)) writeValue(slot, toNode(rest));
  else if (staysEmpty) writeValue(slot, listNode([]));
  else removeValue(slot, true);
}
