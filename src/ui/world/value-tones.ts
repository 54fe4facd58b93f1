import type { FactSpec, Value } from "../../model";
import type { Tone } from "../widgets/tone";

const TONES: readonly Tone[] = ["accent", "good", "warn", "conflict", "info", "bad"];

/** A value keeps its colour in the distribution, the list of sources and the plot. */
export function toneOfValue({ values }: FactSpec, value: Value | undefined): Tone {
  if (typeof value === "boolean") return value ? "good" : "neutral";
  const index = value === undefined ? -1 : (values?.indexOf(value) ?? -1);
  return TONES[index % TONES.length] ?? "info";
}
