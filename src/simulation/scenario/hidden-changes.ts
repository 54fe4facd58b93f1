import { type Change, formatEffect, type Scenario, specOf, startingValuesOf } from "../../model";
import { Dice } from "./dice";
import type { Environment } from "./environment";

type ChangeOf<Kind> = Extract<Change, { kind: Kind }>;

/** Keeps a floating-point tail out of the log. */
export const tidy = (number: number): number => Number(number.toPrecision(10));

function startTruth(environment: Environment, { truth }: Scenario, seed: number): void {
  const { project } = environment;
  const initial = startingValuesOf(project);
  for (const key of new Set([...project.facts.keys(), ...initial.keys(), ...truth.keys()])) {
    const choices = truth.get(key) ?? [];
    const drawn = choices.length > 1 ? new Dice(seed, `truth ${key}`).weighted(choices) : choices[0];
    environment.setTruth(key, drawn?.value ?? initial.get(key) ?? environment.trueValue(key));
  }
}

function startRamp(environment: Environment, { key, by, perMs, least, most, when }: ChangeOf<"ramp">): void {
  const step = (): void => {
    const value = Number(environment.trueValue(key));
    // A value that something else has put beyond a bound is not pulled back to it.
    const next = by < 0 ? Math.max(value + by, Math.min(least, value)) : Math.min(value + by, Math.max(most, value));
    if (environment.allHold(when, "truth")) environment.setTruth(key, tidy(next));
    environment.schedule(environment.now + perMs, "change", step);
  };
  environment.schedule(environment.now + perMs, "change", step);
}

function startRandom(
  environment: Environment,
  { meanMs, effects, varies, when }: ChangeOf<"random">,
  dice: Dice,
): void {
  const strike = (): void => {
    const others = varies.map((key) => {
      const value = dice.pick(
        (specOf(environment.project, key).values ?? [true, false]).filter((v) => v !== environment.trueValue(key)),
      );
      return { key, op: "set", value: value ?? environment.trueValue(key) } as const;
    });
    if (environment.allHold(when, "truth")) environment.applyToTruth([...effects, ...others]);
    environment.schedule(environment.now + dice.wait(meanMs), "change", strike);
  };
  environment.schedule(environment.now + dice.wait(meanMs), "change", strike);
}

/** Sets off effects once their conditions have held for a time. Call the result after anything has changed. */
function watchFor(environment: Environment, { when, afterMs, effects }: ChangeOf<"reaction">): () => void {
  let spell: object | undefined;
  return () => {
    if (!environment.allHold(when, "truth")) spell = undefined;
    else if (!spell) {
      const begun = {};
      spell = begun;
      environment.schedule(
        environment.now + afterMs,
        "change",
        () => spell === begun && environment.applyToTruth(effects),
      );
    }
  };
}

/** Sets the hidden world's first values and schedules its changes. Call each result after anything has changed. */
export function startHiddenChanges(environment: Environment, scenario: Scenario, seed: number): (() => void)[] {
  startTruth(environment, scenario, seed);
  const streams = new Map<string, number>();
  return scenario.changes.flatMap((change) => {
    if (change.kind === "reaction") return watchFor(environment, change);
    if (change.kind === "ramp") startRamp(environment, change);
    else if (change.kind === "timed") {
      const happen = (): unknown =>
        environment.allHold(change.when, "truth") && environment.applyToTruth(change.effects);
      environment.schedule(environment.now + change.atMs, "change", happen);
    } else {
      // Named by what it does and not by its place, so that adding a change leaves the others' numbers alone.
      const name = [...change.effects.map(formatEffect), ...change.varies].join();
      streams.set(name, (streams.get(name) ?? 0) + 1);
      startRandom(environment, change, new Dice(seed, `change ${name} ${streams.get(name)}`));
    }
    return [];
  });
}
