import { Fold } from "../../session";
import { Replay } from "../../world/world.testkit";
import { Lanes } from "./lanes";

/** The lanes of a log, with its `replay` and a way to `append` to both. */
export function lanesUnder(project, events) {
  const replay = new Replay(project, events);
  const fold = new Fold(project, new Lanes(project, replay), replay.clockAt(0)).read(events);
  const append = (more) => {
    replay.append(more);
    fold.read(more);
  };
  return Object.assign(fold.projection, { replay, append });
}
