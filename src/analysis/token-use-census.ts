import type { WorldEvent } from "../model";

/** What counts as a call: the first of these that the session has. */
const CALL_KINDS = ["model_call", "prompt", "tool_call", "skill", "report"] as const;
type CallKind = (typeof CALL_KINDS)[number];

export interface Census {
  basis: CallKind;
  events: number;
  /** Everyone who made a call, the main agent first, as `undefined`. */
  agents: { name: string | undefined; calls: number }[];
  /** The one that was asked for, if it made a call, else the first. The counts below are its own. */
  agent: string | undefined;
  calls: number;
  recordedCalls: number;
}

interface CensusSource {
  read(): AsyncIterable<readonly WorldEvent[]>;
  agent: string | undefined;
  onRead(count: number): unknown;
}

export function callKindOf(event: WorldEvent): CallKind | undefined {
  if (event.type === "observe" || event.type === "infer") return "report";
  if (event.type === "tool_call" && event.via !== undefined) return undefined;
  return CALL_KINDS.find((kind) => kind === event.type);
}

export async function takeCensus({ read, agent: wanted, onRead }: CensusSource): Promise<Census> {
  type Counts = Partial<Record<CallKind | "usage", number>>;
  const byAgent = new Map<string | undefined, Counts>([[undefined, {}]]);
  let events = 0;
  for await (const batch of read()) {
    for (const event of batch) {
      const kind = callKindOf(event);
      if (kind === undefined) continue;
      const name = "agent" in event ? event.agent : undefined;
      const counts = byAgent.get(name) ?? {};
      byAgent.set(name, counts);
      counts[kind] = (counts[kind] ?? 0) + 1;
      if (event.type === "model_call" && event.context_tokens !== undefined) counts.usage = (counts.usage ?? 0) + 1;
    }
    events += batch.length;
    await onRead(events);
  }
  const basis = CALL_KINDS.find((kind) => [...byAgent.values()].some((counts) => counts[kind])) ?? "report";
  const agents = [...byAgent].flatMap(([name, { [basis]: calls }]) => (calls ? [{ name, calls }] : []));
  const { name: agent, calls = 0 } = agents.find(({ name }) => name === wanted) ?? agents[0] ?? {};
  const { usage = 0 } = byAgent.get(agent) ?? {};
  return { basis, events, agents, agent, calls, recordedCalls: usage };
}
