import { create } from "zustand";
import type { Scenario } from "../../model";
import { currentBench } from "../session/workbench";

/** First seeds that were typed over a file's own, each with the seed that the file had then. */
const useTypedSeeds = create<Record<string, { over: number; text: string } | undefined>>(() => ({}));

const keyOf = (file: string): string => `${currentBench().session.projectId} ${file}`;

function seedText(typed: ReturnType<typeof useTypedSeeds.getState>, { seed, place }: Scenario): string {
  const entry = typed[keyOf(place.file)];
  return entry?.over === seed ? entry.text : String(seed);
}

/** The one first seed of a scenario, for its runs, its sweep and Run all: the file's, until another is typed. */
export const useFirstSeed = (scenario: Scenario): [string, (text: string) => void] => [
  useTypedSeeds((typed) => seedText(typed, scenario)),
  (text) => useTypedSeeds.setState({ [keyOf(scenario.place.file)]: { over: scenario.seed, text } }),
];

export function firstSeedOf(scenario: Scenario): number {
  const text = seedText(useTypedSeeds.getState(), scenario);
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : scenario.seed;
}

export const forgetTypedSeed = (file: string): void => useTypedSeeds.setState({ [keyOf(file)]: undefined });
