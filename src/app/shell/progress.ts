import { proxy } from "comlink";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { cancellation, notify } from "./notices";
import { showDialog } from "./screen";

/** What long work is handed. It stops by throwing, and first takes back whatever it has made. */
export interface Job {
  signal: AbortSignal;
  /** Moves the bar, from 0 to 1, and throws once the job is cancelled. It can be passed to a worker. */
  report(fraction: number): void;
}

interface Bar {
  id: number;
  label: string;
  /** Undefined while the work's size is unknown. */
  fraction?: number;
  isCancelled?: boolean;
  cancel(): void;
}

/** One for each job under way, oldest first. */
export const useProgress = appStore<{ bars: Bar[] }>(() => ({ bars: [] }));

/** Work may report for each of thousands of files, and a finer step would not be seen. */
const STEPS_IN_A_BAR = 200;

const stateOf = perApp(() => ({ lastId: 0 }));

/**
 * Shows a bar and a Cancel button while `work` runs. `label` completes "… was cancelled".
 * A cancel is announced here and rejects with a `cancellation`, which ends what would have followed and is shown as
 * no failure. Work that was past stopping ends as usual.
 */
export async function withProgress<T>(app: App, label: string, work: (job: Job) => Promise<T>): Promise<T> {
  const id = ++stateOf(app).lastId;
  const stopper = new AbortController();
  const { signal } = stopper;
  const update = (changes: Partial<Bar>): void =>
    useProgress
      .of(app)
      .setState(({ bars }) => ({ bars: bars.map((bar) => (bar.id === id ? { ...bar, ...changes } : bar)) }));
  function cancel(): void {
    stopper.abort(cancellation(`${label} was cancelled.`));
    update({ isCancelled: true });
  }
  let shown: number | undefined;
  function report(done: number): void {
    const fraction = Math.floor(done * STEPS_IN_A_BAR) / STEPS_IN_A_BAR;
    if (fraction !== shown) update({ fraction });
    shown = fraction;
    signal.throwIfAborted();
  }
  useProgress.of(app).setState(({ bars }) => ({ bars: [...bars, { id, label, cancel }] }));
  try {
    return await work({ signal, report: proxy(report) });
  } catch (error) {
    // A fetch or a reader that is cut off words the failure in its own way.
    if (!signal.aborted) throw error;
    notify(app, "info", (signal.reason as Error).message);
    throw signal.reason;
  } finally {
    useProgress.of(app).setState(({ bars }) => ({ bars: bars.filter((bar) => bar.id !== id) }));
  }
}

export function withDialogClosed<T>(app: App, label: string, work: (job: Job) => Promise<T>): Promise<T> {
  // The progress bar and its Cancel button cannot be reached from under a dialog.
  showDialog(app, undefined);
  return withProgress(app, label, work);
}
