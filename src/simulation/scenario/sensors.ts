import { type Action, type ReportEvent, type Sensor, specOf, type Value } from "../../model";
import { outputKeysOf } from "../../planner";
import type { SensedValue } from "../execution";
import { Dice } from "./dice";
import type { Environment } from "./environment";

const DIGITS = 6;

/** Takes one reading. It draws the same numbers whatever it finds, so that runs of one seed stay comparable. */
function measure(environment: Environment, { key, accuracy, noise, dropout }: Sensor, dice: Dice): Value | undefined {
  const truth = environment.trueValue(key);
  const values = specOf(environment.project, key).values ?? (typeof truth === "boolean" ? [true, false] : []);
  const [isLost, isRight, error] = [dice.chance(dropout), dice.chance(accuracy), dice.normal()];
  const wrong = dice.pick(values.filter((value) => value !== truth));
  if (isLost) return undefined;
  if (values.length > 0) return isRight ? truth : wrong;
  return typeof truth === "number" && noise > 0 ? Number((truth + error * noise).toPrecision(DIGITS)) : truth;
}

function read(environment: Environment, sensor: Sensor, dice: Dice): void {
  const { key, source, accuracy, confidence = accuracy, delayMs } = sensor;
  const value = measure(environment, sensor, dice);
  if (value === undefined) return;
  const report: ReportEvent = { at: environment.now, type: "observe", key, value, source };
  if (confidence < 1) report.confidence = confidence;
  if (delayMs === 0) environment.append(report);
  else environment.schedule(environment.now + delayMs, "arrival", () => environment.append(report));
}

/** Sets the periodic sensors going. Gives what to call when a bound action has succeeded, for what its output says. */
export function startSensors(
  environment: Environment,
  families: readonly Sensor[],
  seed: number,
): (action: Action) => SensedValue[] {
  // A sensor of a family is one sensor for each of its facts.
  const sensors = families.flatMap((family) =>
    family.keys.map((key) => ({ ...family, key, name: key === family.key ? family.name : `${family.name} ${key}` })),
  );
  for (const sensor of sensors) {
    const { periodMs } = sensor;
    if (periodMs === undefined) continue;
    const dice = new Dice(seed, `sensor ${sensor.name}`);
    const poll = (): void => {
      read(environment, sensor, dice);
      environment.schedule(environment.now + periodMs, "reading", poll);
    };
    environment.schedule(environment.now, "reading", poll);
  }
  const asked = sensors.flatMap((sensor) =>
    sensor.skill === undefined ? [] : { sensor, dice: new Dice(seed, `answer ${sensor.name}`) },
  );
  return ({ skill }) => {
    const { name, observes } = skill;
    const outputKeys = outputKeysOf(skill);
    // Of a family, an action is told only the facts that it looks at, if it looks at any.
    const looks = [...observes, ...outputKeys];
    const isAsked = ({ key, keys }: Sensor): boolean =>
      looks.includes(key) || !looks.some((seen) => keys.includes(seen));
    const answering = asked.filter(({ sensor }) => sensor.skill === name && isAsked(sensor));
    for (const { sensor, dice } of answering) if (!outputKeys.includes(sensor.key)) read(environment, sensor, dice);
    // With no sensor behind it, a look sees what is there.
    for (const key of observes.filter((seen) => !answering.some(({ sensor }) => sensor.key === seen))) {
      environment.append({
        at: environment.now,
        type: "observe",
        key,
        value: environment.trueValue(key),
        source: name,
      });
    }
    return outputKeys.flatMap((key) => {
      const answer = answering.find(({ sensor }) => sensor.key === key);
      const value = answer ? measure(environment, answer.sensor, answer.dice) : environment.trueValue(key);
      return value === undefined ? [] : { key, value };
    });
  };
}
