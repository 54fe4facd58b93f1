import { assembleProject, declareFact, declareSkill, parseCondition, parseEffect, parseExpression } from "../model";
import { LogIndex } from "../session/log-index";
import { Fold } from "../session/projection";
import { advanceDraft, initialWorld } from "./apply-events";
import { reduceDraft } from "./reducer";
import { cloneWorld } from "./world";

const place = { file: "world.yaml", line: 1 };
const must = (result) => {
  if (!result.ok) throw new Error(result.problem);
  return result.value;
};
export const conditions = (texts = []) =>
  texts.map((text) => must(parseCondition(text, { stale: true, placeholders: true })));
const expression = (source) => must(parseExpression(source));
const effects = (items) =>
  items.map((item) =>
    typeof item === "string"
      ? must(parseEffect(item, { placeholders: true }))
      : { key: item.set, op: "compute", to: expression(item.to), each: item.each && expression(item.each) },
  );

/** A project from the model's own fields, with `pre`, `post`, `goal` and `when` as text. */
export function projectOf({ skills = {}, facts = {}, goal = [], triggers = [], ...rest } = {}) {
  return assembleProject({
    ...rest,
    goal: conditions(goal),
    facts: Object.entries(facts).map(([key, fields]) => declareFact(key, fields)),
    skills: Object.entries(skills).map(([name, { pre, post = [], onFailure = [], match, ...fields }]) =>
      declareSkill(name, {
        ...fields,
        lets: fields.let && new Map(Object.entries(fields.let).map(([name, source]) => [name, expression(source)])),
        preconditions: conditions(pre),
        postconditions: effects(post),
        onFailure: effects(onFailure),
        match: match && { args: {}, ...match },
      }),
    ),
    triggers: triggers.map(({ when, goal, ...fields }) => ({
      cooldownMs: 0,
      wake: "llm",
      place,
      ...fields,
      when: conditions(when),
      goal: conditions(goal),
    })),
  });
}

/** A short log in memory, which answers at once, by reducing it from the start. */
export class Replay extends LogIndex {
  events = [];
  #head;

  constructor(project, events) {
    super();
    this.project = project;
    this.#head = new Fold(project, this, 0);
    this.append(events);
  }

  append(events) {
    if (this.events.length === 0) this.#head = new Fold(this.project, this, events[0]?.at ?? 0);
    for (const event of events) this.events.push(event);
    this.#head.read(events);
  }

  get notes() {
    return this.notesOf(0, this.length);
  }

  get end() {
    return { position: this.length, time: this.clockAt(this.length) };
  }

  worldAt({ position, time }, note) {
    const world = position < this.length ? initialWorld(this.project, this.clockAt(0)) : cloneWorld(this.#head.world);
    reduceDraft(this.project, world, this.events.slice(world.position, position));
    advanceDraft(this.project, world, time, { note });
    return world;
  }
}

/** The world and its notes after all the events, at `time` if that is later. */
export function stateAfter(project, events = [], time = Number.NEGATIVE_INFINITY) {
  return stateAt(new Replay(project, events), { position: events.length, time });
}

export const observe = (at, key, value = true, fields = {}) => ({ at, type: "observe", key, value, ...fields });
export const ran = (at, skill, result = "success", fields = {}) => ({ at, type: "skill", skill, result, ...fields });

/** The first state at each level is the initial one. `on` and `after` map to targets; `always` maps a target to its conditions. */
export function machineOf(name, config) {
  const statesOf = (states, prefix) =>
    Object.entries(states).map(([name, { on = {}, after = {}, always = {}, states = {} }]) => ({
      name,
      path: prefix + name,
      initial: Object.keys(states)[0],
      states: statesOf(states, `${prefix}${name}.`),
      transitions: [
        ...Object.entries(on).map(([name, target]) => ({ target, when: [], cause: { kind: "signal", name } })),
        ...Object.entries(after).map(([ms, target]) => ({
          target,
          when: [],
          cause: { kind: "after", delayMs: Number(ms) },
        })),
        ...Object.entries(always).map(([target, when]) => ({
          target,
          when: conditions(when),
          cause: { kind: "always" },
        })),
      ],
    }));
  return { name, description: "", layer: "task", initial: Object.keys(config)[0], states: statesOf(config, ""), place };
}

/** The world at a playhead, with every note up to it. */
export function stateAt(replay, playhead) {
  const notes = replay.notesOf(0, playhead.position);
  return { world: replay.worldAt(playhead, (note) => notes.push(note)), notes };
}
