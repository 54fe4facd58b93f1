import { useCallback } from "react";
import type { EventExcerpt } from "../../analysis";
import { storedEvent } from "../../app/session/actions";
import { useApp } from "../../app/use-app";
import type { WorldEvent } from "../../model";
import { useFetched } from "../events/use-fetched";

/** An event with its whole texts, once they are wanted and have come. Until then, its excerpt. */
export function useWholeEvent(excerpt: EventExcerpt | undefined, isWanted: boolean): WorldEvent | undefined {
  const app = useApp();
  const seq = isWanted && excerpt?.isCut ? excerpt.seq : undefined;
  const fetched = useFetched(useCallback(() => (seq === undefined ? undefined : storedEvent(app, seq)), [seq]));
  return fetched?.value ?? excerpt?.event;
}
