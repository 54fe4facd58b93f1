import { assembleProject, declareFact, declareSkill, parseCondition, parseEffect } from "../model";
import { Replay } from "./replay";

const place = { file: "world.yaml", line: 1 };
const must = (result) => {
  if (!result.ok) throw new Error(result.problem);
  return result.value;
};
export const conditions = (texts = []) => texts.map((text) => must(parseCondition(text, { stale: true })));

/** A project from the model's own fields, with `pre`, `post`, `goal` and `when` as text. */
export function projectOf({ skills = {}, facts = {}, goal = [], triggers = [], ...rest } = {}) {
  return assembleProject({
    ...rest,
    goal: conditions(goal),
    facts: Object.entries(facts).map(([key, fields]) => declareFact(key, fields)),
    skills: Object.entries(skills).map(([name, { pre, post = [], ...fields }]) =>
      declareSkill(name, {
        ...fields,
        preconditions: conditions(pre),
        postconditions: post.map((text) => must(parseEffect(text))),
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

/** The world and its notes after all the events, at `time` if that is later. */
export function stateAfter(project, events = [], time = Number.NEGATIVE_INFINITY) {
  return new Replay(project, events).stateAt({ position: events.length, time });
}

export const observe = (at, key, value = true, fields = {}) => ({ at, type: "observe", key, value, ...fields });
export const ran = (at, skill, result = "success", fields = {}) => ({ at, type: "skill", skill, result, ...fields });
