import { type Change, formatEffect, type Scenario, specOf } from "../../model";
import { Dice } from "./dice";
import type { Stage } from "./stage";

type ChangeOf<Kind> = Extract<Change, { kind: Kind }>;

/** Keeps a floating-point tail out of the log. */
export const tidy = (number: number): number => Number(number.toPrecision(10));

function startTruth(stage: Stage, { truth }: Scenario, seed: number): void {
  const { facts, initial } = stage.project;
  for (const key of new Set([...facts.keys(), ...initial, ...truth.keys()])) {
    const choices = truth.get(key) ?? [];
    const drawn = choices.length > 1 ? new Dice(seed, `truth ${key}`).weighted(choices) : choices[0];
    stage.setTruth(key, drawn?.value ?? facts.get(key)?.initial ?? (initial.includes(key) || stage.trueValue(key)));
  }
}

function startRamp(stage: Stage, { key, by, perMs, least, most, when }: ChangeOf<"ramp">): void {
  const step = (): void => {
    const value = Number(stage.trueValue(key));
    // A value that something else has put beyond a bound is not pulled back to it.
    const next = by < 0 ? Math.max(value + by, Math.min(least, value)) : Math.min(value + by, Math.max(most, value));
    if (stage.allHold(when, "truth")) stage.setTruth(key, tidy(next));
    stage.schedule(stage.now + perMs, "change", step);
  };
  stage.schedule(stage.now + perMs, "change", step);
}

function startRandom(stage: Stage, { meanMs, effects, varies, when }: ChangeOf<"random">, dice: Dice): void {
  const strike = (): void => {
    const others = varies.map((key) => {
      const value = dice.pick(
        (specOf(stage.project, key).values ?? [true, false]).filter((v) => v !== stage.trueValue(key)),
      );
      return { key, op: "set", value: value ?? stage.trueValue(key) } as const;
    });
    if (stage.allHold(when, "truth")) stage.applyToTruth([...effects, ...others]);
    stage.schedule(stage.now + dice.wait(meanMs), "change", strike);
  };
  stage.schedule(stage.now + dice.wait(meanMs), "change", strike);
}

/** Gives what to call after anything has changed. */
function watchFor(stage: Stage, { when, afterMs, effects }: ChangeOf<"reaction">): () => void {
  let spell: object | undefined;
  return () => {
    if (!stage.allHold(when, "truth")) spell = undefined;
    else if (!spell) {
      const begun = {};
      spell = begun;
      stage.schedule(stage.now + afterMs, "change", () => spell === begun && stage.applyToTruth(effects));
    }
  };
}

/** Sets the hidden world going. Gives what to call after anything has changed. */
export function startNature(stage: Stage, scenario: Scenario, seed: number): (() => void)[] {
  startTruth(stage, scenario, seed);
  const streams = new Map<string, number>();
  return scenario.changes.flatMap((change) => {
    if (change.kind === "reaction") return watchFor(stage, change);
    if (change.kind === "ramp") startRamp(stage, change);
    else if (change.kind === "timed") {
      const happen = (): unknown => stage.allHold(change.when, "truth") && stage.applyToTruth(change.effects);
      stage.schedule(stage.now + change.atMs, "change", happen);
    } else {
      // Named by what it does and not by its place, so that adding a change leaves the others' numbers alone.
      const name = [...change.effects.map(formatEffect), ...change.varies].join();
      streams.set(name, (streams.get(name) ?? 0) + 1);
      startRandom(stage, change, new Dice(seed, `change ${name} ${streams.get(name)}`));
    }
    return [];
  });
}
