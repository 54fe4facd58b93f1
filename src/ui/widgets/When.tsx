import type { ReactNode } from "react";
import { useBench } from "../../app/session/workbench";
import { figure, formatAge, type Instant } from "../../model";
import { type DateDetail, dateDetailOf, formatMoment } from "./wording";

/** How much of a date tells the open session's moments apart. Undefined if its recording has no times. */
export function useDateDetail(): DateDetail | undefined {
  return useBench(({ session, world, end }) =>
    session.isUntimed ? undefined : dateDetailOf(world.startedAt, Math.max(world.clock, end.time)),
  );
}

/** A moment of the open session: its time, with the date if the session spans days, or its step if it has no times. */
export function When({ at, seq }: { at: Instant; seq: number | undefined }): ReactNode {
  const detail = useDateDetail();
  if (detail) return formatMoment(at, detail);
  return seq === undefined ? "an earlier step" : `step ${figure(seq)}`;
}

export const describeAge = (at: Instant, now: Instant): string =>
  now - at < 1000 ? "just now" : `${formatAge(now - at)} ago`;

/** How long before `now` something was. Nothing, if the recording has no times. */
export function Age({ at, now }: { at: Instant; now: Instant }): ReactNode {
  return useDateDetail() && describeAge(at, now);
}
