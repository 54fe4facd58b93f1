import { type ReportEvent, type Sensor, type Skill, specOf, type Value } from "../../model";
import { Dice } from "./dice";
import type { Stage } from "./stage";

const DIGITS = 6;

/** Draws the same numbers whatever it finds, so that runs of one seed stay comparable when a setting changes. */
function measure(stage: Stage, { key, accuracy, noise, dropout }: Sensor, dice: Dice): Value | undefined {
  const truth = stage.trueValue(key);
  const values = specOf(stage.project, key).values ?? (typeof truth === "boolean" ? [true, false] : []);
  const [isLost, isRight, error] = [dice.chance(dropout), dice.chance(accuracy), dice.normal()];
  const wrong = dice.pick(values.filter((value) => value !== truth));
  if (isLost) return undefined;
  if (values.length > 0) return isRight ? truth : wrong;
  return typeof truth === "number" && noise > 0 ? Number((truth + error * noise).toPrecision(DIGITS)) : truth;
}

function read(stage: Stage, sensor: Sensor, dice: Dice): void {
  const { key, source, accuracy, confidence = accuracy, delayMs } = sensor;
  const value = measure(stage, sensor, dice);
  if (value === undefined) return;
  const report: ReportEvent = { at: stage.now, type: "observe", key, value, source };
  if (confidence < 1) report.confidence = confidence;
  if (delayMs === 0) stage.append(report);
  else stage.schedule(stage.now + delayMs, "arrival", () => stage.append(report));
}

/** Sets the periodic sensors going. Gives what to call when a skill has succeeded. */
export function startSensors(stage: Stage, sensors: readonly Sensor[], seed: number): (skill: Skill) => void {
  for (const sensor of sensors) {
    const { periodMs } = sensor;
    if (periodMs === undefined) continue;
    const dice = new Dice(seed, `sensor ${sensor.name}`);
    const poll = (): void => {
      read(stage, sensor, dice);
      stage.schedule(stage.now + periodMs, "reading", poll);
    };
    stage.schedule(stage.now, "reading", poll);
  }
  const asked = sensors.flatMap((sensor) =>
    sensor.skill === undefined ? [] : { sensor, dice: new Dice(seed, `answer ${sensor.name}`) },
  );
  return ({ name, observes }) => {
    const answering = asked.filter(({ sensor }) => sensor.skill === name);
    for (const { sensor, dice } of answering) read(stage, sensor, dice);
    // With no sensor behind it, a look sees what is there.
    for (const key of observes.filter((seen) => !answering.some(({ sensor }) => sensor.key === seen))) {
      stage.append({ at: stage.now, type: "observe", key, value: stage.trueValue(key), source: name });
    }
  };
}
