import { CallCounter, type Learned, learnRules } from "../../analysis/learning";
import type { LogReader } from "./log-reader";

/** Learns rules from all of the open project's recordings. An episode goes by its session's id. */
export class LearningHost {
  readonly #reader: LogReader;
  #asked = 0;

  constructor(reader: LogReader) {
    this.#reader = reader;
  }

  /** Undefined once it is asked again. */
  async learn(onProgress: (fraction: number) => unknown): Promise<Learned<string> | undefined> {
    const turn = ++this.#asked;
    const logs = await this.#reader.open();
    const total = logs.recordings.reduce((sum, { length }) => sum + length, 0);
    const counter = new CallCounter<string>();
    let [done, percent] = [0, 0];
    for (const row of logs.recordings) {
      for await (const events of logs.read(row)) {
        if (turn !== this.#asked) return undefined;
        counter.read(row.id, events);
        done += events.length;
        if (Math.floor((100 * done) / total) === percent) continue;
        percent = Math.floor((100 * done) / total);
        void onProgress(done / total);
      }
      counter.endEpisode();
    }
    return learnRules(counter.counts);
  }
}
