import {
  admitLiteral,
  isScratchKey,
  MODEL_SOURCE,
  parseKey,
  parseLiteral,
  type ReportEvent,
  specOf,
  type WorldEvent,
} from "../model";
import { describeRejection, reduce } from "../world";
import { oneLine } from "./fitting";
import { PlannedWorld } from "./planned-world";
import type { Proposal } from "./proposal";
import { stateRegister } from "./registers";
import type { CountTokens } from "./tokenizer";

const LONGEST_REFUSAL = 400;

export const refusalEvent = (at: number, text: string): WorldEvent => ({
  at,
  type: "refusal",
  source: "gate",
  text: oneLine(text, LONGEST_REFUSAL),
});

/**
 * A model's state updates as `infer` events, each followed by its refusal if the world will not take it.
 * One that would overfill R_State is not appended at all.
 */
export function updateEvents(
  start: PlannedWorld,
  updates: Proposal["updates"],
  countTokens: CountTokens,
): WorldEvent[] {
  const {
    project,
    world: { clock: at },
  } = start;
  const events: WorldEvent[] = [];
  let plannedWorld = start;
  let dropped: number | undefined;
  for (const update of updates) {
    const parsedKey = parseKey(update.key);
    if (!parsedKey.ok) {
      events.push(refusalEvent(at, `a state update was not taken: ${parsedKey.problem}`));
      continue;
    }
    const key = parsedKey.value;
    const spec = specOf(project, key);
    const literal = isScratchKey(key) || spec.type === "text" ? update.value : parseLiteral(update.value.trim());
    const event: ReportEvent = {
      at,
      type: "infer",
      source: MODEL_SOURCE,
      key,
      value: admitLiteral(spec, literal) ?? literal,
    };
    const objections: string[] = [];
    const world = reduce(project, plannedWorld.world, [event], {
      note: (note) => note.kind === "rejected" && objections.push(describeRejection(note)),
    });
    const after = new PlannedWorld(project, world, start.plan);
    dropped ??= stateRegister(start, countTokens).dropped;
    const register = objections.length > 0 ? undefined : stateRegister(after, countTokens);
    if (register && register.dropped > dropped) {
      const advice = 'Write less, or erase a note with value="".';
      events.push(
        refusalEvent(at, `${key} was not written: R_State would pass its cap of ${register.budget} tokens. ${advice}`),
      );
      continue;
    }
    events.push(event, ...objections.map((text) => refusalEvent(at, text)));
    [plannedWorld, dropped] = [after, register?.dropped ?? dropped];
  }
  return events;
}
