import { useSyncExternalStore } from "react";
import type { App } from "../app";
import { type Bench, currentBench, useWorkbench } from "../session/workbench";
import { describeError } from "../shell/notices";

export interface Followed<T> {
  /** The last answer, which stays on show while the next is worked out. */
  value?: T;
  failure?: string;
}

/** While only the clock moves, only ages change, and those are printed in seconds. */
const CLOCK_PAUSE_MS = 1000;

const isSameMoment = (a: Bench, b: Bench): boolean =>
  a.project === b.project && a.session.id === b.session.id && a.world.position === b.world.position;

interface Follower<T> {
  subscribe(listener: () => void): () => void;
  read(): Followed<T>;
}

export const useFollowed = <T>({ subscribe, read }: Follower<T>): Followed<T> => useSyncExternalStore(subscribe, read);

/** Keeps the answer of `load` for the playhead. All its subscribers share one question at a time, the latest. */
export function playheadFollower<T>(app: App, load: (bench: Bench) => Promise<T>): Follower<T> {
  const listeners = new Set<() => void>();
  let followed: Followed<T> = {};
  let asked: Bench | undefined;
  let isBusy = false;
  let pause: ReturnType<typeof setTimeout> | undefined;

  async function refresh(): Promise<void> {
    if (isBusy || listeners.size === 0) return;
    const bench = currentBench(app);
    if (asked && isSameMoment(asked, bench) && (pause !== undefined || asked.world.clock === bench.world.clock)) return;
    [asked, isBusy] = [bench, true];
    const answer = await load(bench).then(
      (value) => ({ value }),
      (error: unknown) => ({ failure: describeError(error) }),
    );
    isBusy = false;
    if (asked !== bench) return refresh();
    if (bench.session.projectId === currentBench(app).session.projectId) followed = answer;
    for (const listener of listeners) listener();
    clearTimeout(pause);
    pause = setTimeout(() => {
      pause = undefined;
      void refresh();
    }, CLOCK_PAUSE_MS);
    return refresh();
  }

  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    const stop = useWorkbench.of(app).subscribe(() => void refresh());
    void refresh();
    return () => {
      stop();
      listeners.delete(listener);
      if (listeners.size === 0) [followed, asked] = [{}, undefined];
    };
  }

  return { subscribe, read: () => followed };
}
