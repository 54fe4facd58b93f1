import type { Scenario } from "../../model";
import type { App } from "../app";
import { appStore } from "../app-store";
import { currentBench } from "../session/workbench";
import { useApp } from "../use-app";

/** First seeds that were typed over a file's own, each with the seed that the file had then. */
type TypedSeeds = Record<string, { over: number; text: string } | undefined>;

const useTypedSeeds = appStore<TypedSeeds>(() => ({}));

const keyOf = (app: App, file: string): string => `${currentBench(app).session.projectId} ${file}`;

function seedText(app: App, typed: TypedSeeds, { seed, place }: Scenario): string {
  const entry = typed[keyOf(app, place.file)];
  return entry?.over === seed ? entry.text : String(seed);
}

/** The one first seed of a scenario, for its runs, its sweep and Run all: the file's, until another is typed. */
export const useFirstSeed = (scenario: Scenario): [string, (text: string) => void] => {
  const app = useApp();
  return [
    useTypedSeeds((typed) => seedText(app, typed, scenario)),
    (text) => useTypedSeeds.of(app).setState({ [keyOf(app, scenario.place.file)]: { over: scenario.seed, text } }),
  ];
};

export function firstSeedOf(app: App, scenario: Scenario): number {
  const text = seedText(app, useTypedSeeds.of(app).getState(), scenario);
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : scenario.seed;
}

export const forgetTypedSeed = (app: App, file: string): void =>
  useTypedSeeds.of(app).setState({ [keyOf(app, file)]: undefined });
