import { type Action, actionOfKey, nearestName, type Parsed, type Project, parsed, unreadable } from "../model";
import { describeRejection, findAction, isAction } from "../world";

/** What a model asks for. None of it has been checked against the project. */
export interface Proposal {
  /** `attributes` are those besides the name, by their lower-case names. */
  calls: { name: string; attributes: ReadonlyMap<string, string> }[];
  updates: { key: string; value: string }[];
}

const MOST_UPDATES = 20;
const OPENING = /<(tool_call|state_update)\b/gi;
/** Sticky, so that a long answer is read once. */
const ATTRIBUTE = /\s+([\p{L}\p{N}_-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”)/uy;
const CLOSING = /\s*\/?>/y;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", "#10": "\n" };

const unescaped = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|apos|#39|#10);/g, (_, name: string) => ENTITIES[name] as string);

/** Removes a reasoning model's thoughts, which propose nothing. Some servers leave the opening tag out. */
function withoutThoughts(answer: string): string {
  const end = answer.lastIndexOf("</think>");
  return (end < 0 ? answer : answer.slice(end)).split("<think>", 1)[0] as string;
}

function readAttributes(text: string, from: number): { attributes: Map<string, string>; end: number } | undefined {
  const attributes = new Map<string, string>();
  for (let end = from; ; end = ATTRIBUTE.lastIndex) {
    ATTRIBUTE.lastIndex = CLOSING.lastIndex = end;
    const [, name, ...quoted] = ATTRIBUTE.exec(text) ?? [];
    if (name === undefined) return CLOSING.test(text) ? { attributes, end: CLOSING.lastIndex } : undefined;
    attributes.set(name.toLowerCase(), unescaped(quoted.join("")).normalize("NFC"));
  }
}

/** Reads the tags in a model's answer. One broken tag fails the whole, so that half an answer is never acted on. */
export function parseProposal(answer: string): Parsed<Proposal> {
  const text = withoutThoughts(answer);
  const proposal: Proposal = { calls: [], updates: [] };
  let readUpTo = 0;
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    if (index < readUpTo) continue;
    const tag = readAttributes(text, index + opening.length);
    const [name, key, value] = ["name", "key", "value"].map((attribute) => tag?.attributes.get(attribute));
    readUpTo = tag?.end ?? 0;
    if (opening.toLowerCase() === "<tool_call") {
      if (!name?.trim()) return unreadable('a tool call must be written <tool_call name="SKILL"/>');
      const others = [...(tag?.attributes ?? [])].filter(([attribute]) => attribute !== "name");
      proposal.calls.push({ name: name.trim(), attributes: new Map(others) });
    } else {
      if (!key?.trim() || value === undefined)
        return unreadable('a state update must be written <state_update key="KEY" value="VALUE"/>');
      proposal.updates.push({ key: key.trim(), value });
    }
  }
  return proposal.updates.length > MOST_UPDATES
    ? unreadable(`an answer may hold at most ${MOST_UPDATES} state updates`)
    : parsed(proposal);
}

/**
 * The action that a call asks for, or the words that go back to the model. Arguments are in the name, as the prompt
 * lists them, or else attributes: `name="go(hall, study)"`, or `name="go" from="hall" to="study"`.
 */
export function proposedAction(project: Project, { name, attributes }: Proposal["calls"][number]): Parsed<Action> {
  const listed = actionOfKey(project, name);
  if (listed && (listed.args || listed.skill.parameters.length === 0)) return parsed(listed);
  const [, head = name, inBrackets] = listed ? [] : (/^(.*?)\s*\((.*)\)$/s.exec(name) ?? []);
  const skill = project.skills.get(head);
  if (!skill) {
    const near = nearestName(head, project.skills.keys());
    return unreadable(`there is no skill named ${head}${near === undefined ? "" : `. Did you mean ${near}?`}`);
  }
  const names = skill.parameters.map((parameter) => parameter.name);
  const inOrder = inBrackets?.trim() ? inBrackets.split(/,|→|->/).map((text) => text.trim()) : [];
  if (inOrder.length > names.length)
    return unreadable(`${head} takes ${names.join(", ") || "no arguments"}, and no more`);
  const given = [...attributes].map(([attribute, value]) => [
    names.find((each) => each.toLowerCase() === attribute) ?? attribute,
    value,
  ]);
  const placed = inOrder.map((text, index) => {
    const [, own, value = text] = /^([^\s=:]+)\s*[=:]\s*(.*)$/s.exec(text) ?? [];
    const isNamed = names.includes(own as string);
    return [isNamed ? own : names[index], (isNamed ? value : text).replace(/^(["'])(.*)\1$/s, "$2")];
  });
  const found = findAction(project, { skill: head, args: Object.fromEntries([...given, ...placed]) });
  return isAction(found) ? parsed(found) : unreadable(describeRejection(found));
}
