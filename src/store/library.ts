import { liveQuery } from "dexie";
import type { Database, ProjectRow, SessionRow } from "./database";

/** Every project and session, oldest first. */
export interface Library {
  projects: ProjectRow[];
  sessions: SessionRow[];
}

export async function readLibrary(database: Database): Promise<Library> {
  const [projects, sessions] = await Promise.all([
    database.projects.toCollection().sortBy("createdAt"),
    database.sessions.filter((session) => !session.isUnfinished).sortBy("createdAt"),
  ]);
  return { projects, sessions };
}

/** Calls back now and after each change, whichever tab made it, until the returned function is called. */
export function watchLibrary(database: Database, onChange: (library: Library) => void): () => void {
  const subscription = liveQuery(() => readLibrary(database)).subscribe(onChange, (error) => {
    // The loss of the database is reported by its connection.
    if (database.isOpen()) throw error;
  });
  return () => subscription.unsubscribe();
}
