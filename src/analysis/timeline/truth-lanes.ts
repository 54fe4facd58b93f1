import { digestValue, type Instant, isDigest, type Project, summarizeValue, type Value } from "../../model";
import type { Clocks } from "../../session";
import { hiddenValue, isMistaken, type LoggedRun } from "../../simulation";
import type { Belief } from "../../world";
import { type Step, timeOfStep } from "./axis";
import { FactTrack } from "./fact-track";
import { MarkTrack } from "./mark-track";
import { MARK, piecesUpTo, type Track } from "./piece";

/** A stretch in which the agent was sure of a value, and wrong. The values are those at its start. */
interface Mistake {
  key: string;
  from: Step;
  to: Step;
  believed: Value;
  really: Value;
}

/** One fact of a run, in times. */
export interface FactTruth {
  values: { from: Instant; to: Instant; value: Value }[];
  mistakes: { from: Instant; to: Instant }[];
}

type Change = { step: Step; value: Value };

const certain = (value: Value): Belief => ({
  status: "known",
  value,
  confidence: 1,
  freshness: 1,
  conflict: false,
  distribution: undefined,
  expiresAt: Number.POSITIVE_INFINITY,
});

/** A belief goes on after the log, but the truth ends with it. */
const untilEnd = (track: Track, clocks: Clocks): Track => ({
  pieces: (window) => {
    const end = window.placeOf(clocks.length);
    return piecesUpTo(track.pieces(window), end);
  },
});

function mistakesOf(
  project: Project,
  clocks: Clocks,
  key: string,
  track: FactTrack,
  truths: readonly Change[],
): Mistake[] {
  const end = clocks.length;
  const beliefs = track.stretches();
  const steps = [...new Set([...beliefs, ...truths].map(({ step }) => step))].filter((step) => step < end);
  const mistakes: Mistake[] = [];
  let [beliefIndex, truthIndex] = [0, 0];
  let open: Mistake | undefined;
  for (const step of steps.sort((a, b) => a - b)) {
    while ((beliefs[beliefIndex + 1]?.step ?? end) <= step) beliefIndex++;
    while ((truths[truthIndex + 1]?.step ?? end) <= step) truthIndex++;
    const [belief, really] = [beliefs[beliefIndex], (truths[truthIndex] as Change).value];
    const believed =
      belief && isMistaken(project, key, belief, isDigest(belief.value) ? digestValue(really) : really)
        ? belief.value
        : undefined;
    const goesOn =
      open &&
      believed !== undefined &&
      (typeof really === "number" || (open.believed === believed && open.really === really));
    if (goesOn) continue;
    if (open) open.to = step;
    open = believed === undefined ? undefined : { key, from: step, to: end, believed, really };
    if (open) mistakes.push(open);
  }
  // A skill changes the truth and tells the agent in two events of one moment. That is no mistake.
  return mistakes.filter(({ from, to }) => timeOfStep(clocks, to) > timeOfStep(clocks, from));
}

/** A run's hidden world, held against the beliefs of the whole log. */
export class TruthLanes {
  /** In the order of the log. */
  readonly mistakes: Mistake[] = [];
  /** `breaches`, `mistakes`, and for a fact `truth:KEY` and `mistakes:KEY`. Those with nothing to show are left out. */
  readonly tracks = new Map<string, Track>();
  readonly #clocks: Clocks;
  readonly #truths = new Map<string, Change[]>();

  constructor(
    project: Project,
    clocks: Clocks,
    run: LoggedRun,
    factTrack: (key: string) => FactTrack,
    believedKeys: Iterable<string>,
  ) {
    this.#clocks = clocks;
    for (const key of new Set([...believedKeys, ...run.changes.keys()])) {
      const unset = hiddenValue(project, key, undefined);
      if (unset === undefined) continue;
      const logged = (run.changes.get(key) ?? []).map(({ seq, value }) => ({ step: seq, value }));
      const truths = logged[0]?.step === 0 ? logged : [{ step: 0, value: unset }, ...logged];
      const track = new FactTrack(project, clocks, key, certain(unset));
      for (const { step, value } of truths) track.write(step, clocks.clockAt(step), certain(value), undefined);
      this.#truths.set(key, truths);
      this.tracks.set(`truth:${key}`, untilEnd(track, clocks));
      for (const mistake of mistakesOf(project, clocks, key, factTrack(key), truths)) this.mistakes.push(mistake);
    }
    this.mistakes.sort((a, b) => a.from - b.from);
    for (const { key, from, to, believed, really } of this.mistakes) {
      const label = `${key}: believed ${summarizeValue(believed)}, really ${summarizeValue(really)}`;
      for (const id of ["mistakes", `mistakes:${key}`]) this.#marks(id).add(from, to, MARK.bad, label);
    }
    for (const { seq, cause } of run.verdict.breaches) this.#marks("breaches").add(seq, seq, MARK.bad, cause);
  }

  #marks(id: string): MarkTrack {
    if (!this.tracks.has(id)) this.tracks.set(id, new MarkTrack(this.#clocks));
    return this.tracks.get(id) as MarkTrack;
  }

  ofFact(key: string): FactTruth | undefined {
    const truths = this.#truths.get(key);
    const timeOf = (step: Step = this.#clocks.length): Instant => timeOfStep(this.#clocks, step);
    return (
      truths && {
        values: truths.map(({ step, value }, index) => ({
          from: timeOf(step),
          to: timeOf(truths[index + 1]?.step),
          value,
        })),
        mistakes: this.mistakes
          .filter((mistake) => mistake.key === key)
          .map(({ from, to }) => ({ from: timeOf(from), to: timeOf(to) })),
      }
    );
  }

  /** The next or previous mistake, going round at the ends. Of those that begin together, `key` says which is shown. */
  mistakeBeside(
    position: number,
    key: string | undefined,
    direction: 1 | -1,
  ): { key: string; position: number; time: Instant } | undefined {
    const ordered = direction > 0 ? this.mistakes : this.mistakes.toReversed();
    const shown = ordered.findIndex((mistake) => mistake.key === key && Math.floor(mistake.from) === position);
    const beside = shown >= 0 ? ordered[shown + 1] : ordered.find(({ from }) => (from - position) * direction >= 0);
    const mistake = beside ?? ordered[0];
    if (!mistake) return undefined;
    const time = Math.ceil(timeOfStep(this.#clocks, mistake.from) - 0.01);
    return { key: mistake.key, position: Math.floor(mistake.from), time };
  }
}
