import type { WorldEvent } from "../../model";
import * as store from "../../store";
import { emptySession, type OnProgress, type OpenSession, paced } from "./open-session";
import { namingAt, stretchesOf } from "./session-names";
import { forkName, unusedName } from "./unused-name";

/** The first `position` events, then `replacement`, then those after the first `resumeAt`. */
interface Fork {
  position: number;
  replacement: WorldEvent[];
  resumeAt: number;
  /** By default it is named after its parent. */
  name: string | undefined;
}

/** Stores a changed copy of a whole session, and gives it replayed. */
export async function storeFork(
  database: store.Database,
  open: OpenSession,
  { position, replacement, resumeAt, name }: Fork,
  onProgress?: OnProgress,
): Promise<OpenSession> {
  const {
    log: { row: parent },
    source,
    session,
    cache,
  } = open;
  const { id, projectId, recordingId, isUntimed } = parent;
  const fields = {
    projectId,
    recordingId,
    isUntimed,
    revision: source.revision,
    parent: { id, name: parent.name, position },
  };
  const stretches = stretchesOf(parent, source, 0, session.end.position);
  let fork: OpenSession | undefined;
  // It is replayed as it is written, so that it can be given up until the very end.
  const fill = async (writer: store.SessionWriter): Promise<void> => {
    const siblings = await database.sessions.where({ projectId }).toArray();
    const unused = name === undefined ? forkName(parent.name, siblings) : unusedName(name, siblings);
    const log = new store.StoredLog(database, writer.begin({ ...fields, name: unused }));
    // What is copied keeps the names that it was logged under. What is new has today's.
    const onPart = (from: number | undefined): void => {
      const stretch = from === undefined ? undefined : stretches.findLast((each) => each.position <= from);
      const { end: _, ...naming } = stretch ?? { ...namingAt(0, parent, source), end: 0 };
      if (source.row.renames.length > 0)
        log.row.namings = [...(log.row.namings ?? []), { ...naming, position: log.row.length }];
    };
    const splitAt = stretches.map((stretch) => stretch.position);
    log.writer = writer;
    fork = emptySession(log, source, cache);
    await session.fork(fork.session, {
      position,
      replacement,
      resumeAt,
      splitAt,
      onPart,
      onProgress: paced(onProgress),
    });
    onPart(undefined);
    log.writer = undefined;
    // Another tab may have deleted the parent meanwhile.
    await store.readSession(database, id);
  };
  await store.writeSessions(database, fill, () => onProgress?.(1));
  return fork as OpenSession;
}
