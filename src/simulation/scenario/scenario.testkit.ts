import { declareScenario, declareSensor, parseEffect } from "../../model";
import { conditions } from "../../world/world.testkit";

const effects = (texts = []) => texts.map((text) => parseEffect(text).value);

/** A scenario from the model's own fields, with conditions and effects as text. */
export function scenarioOf({ truth = {}, changes = [], sensors = {}, skills = {}, expect = [], ...rest } = {}) {
  const choices = (given) => (Array.isArray(given) ? given : [{ value: given, weight: 1 }]);
  return declareScenario("trial", {
    ...rest,
    truth: new Map(Object.entries(truth).map(([key, given]) => [key, choices(given)])),
    changes: changes.map((change) => ({
      line: 1,
      varies: [],
      ...change,
      when: conditions(change.when),
      effects: effects(change.set),
    })),
    sensors: Object.entries(sensors).map(([name, { key, ...fields }]) => declareSensor(name, key, fields)),
    skills: new Map(Object.entries(skills)),
    expectations: expect.map(({ that, ...fields }, index) => ({
      line: index + 1,
      ...(that && { of: "truth", conditions: conditions(that) }),
      ...fields,
    })),
  });
}
