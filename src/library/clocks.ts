import type { Clock, ManualClock } from "./api";

/** A timer overflows after 24 days, and stands still while the computer sleeps. */
const LONGEST_TIMER_MS = 60_000;

/** The clock with real timers, unless it has its own. */
export function withTimers(clock: Clock = { now: () => Date.now() }): Required<Clock> {
  if (typeof clock.now !== "function" || !Number.isFinite(clock.now()))
    throw new TypeError("A clock is { now }, where now() gives milliseconds.");
  const now = (): number => clock.now();
  if (clock.schedule) return { now, schedule: clock.schedule.bind(clock) };
  return {
    now,
    schedule(at, wake) {
      const look = (): ReturnType<typeof setTimeout> =>
        setTimeout(
          () => {
            if (now() >= at) wake();
            else timer = look();
          },
          Math.max(0, Math.min(at - now(), LONGEST_TIMER_MS)),
        );
      let timer = look();
      return () => clearTimeout(timer);
    },
  };
}

export function startManualClock(start: number): ManualClock {
  let time = start;
  const alarms = new Set<{ at: number; wake(): unknown }>();
  return {
    now: () => time,
    schedule(at, wake) {
      const alarm = { at, wake };
      alarms.add(alarm);
      return () => void alarms.delete(alarm);
    },
    async advance(ms) {
      if (!(Number.isFinite(ms) && ms >= 0)) throw new RangeError("A clock advances by 0 or more milliseconds.");
      const until = time + ms;
      for (;;) {
        const [due] = [...alarms].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
        time = Math.max(time, due?.at ?? until);
        if (!due) return;
        alarms.delete(due);
        await due.wake();
      }
    },
  };
}
