import { type Parsed, parsed, unreadable } from "../model";

/** What a model asks for. None of it has been checked against the project. */
export interface Proposal {
  calls: string[];
  updates: { key: string; value: string }[];
}

const MOST_UPDATES = 20;
const OPENING = /<(tool_call|state_update)\b/gi;
/** Sticky, so that a long answer is read once. */
const ATTRIBUTE = /\s+([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”)/y;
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
      proposal.calls.push(name.trim());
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
