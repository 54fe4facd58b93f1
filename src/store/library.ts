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
  let told = "";
  // A write to a hidden session, as an import makes many times a second, changes nothing that is listed.
  const tellIfChanged = (library: Library): void => {
    const text = JSON.stringify(library);
    if (text !== told) onChange(library);
    told = text;
  };
  const subscription = liveQuery(() => readLibrary(database)).subscribe(tellIfChanged, (error) => {
    // The loss of the database is reported by its connection.
    if (database.isOpen()) throw error;
  });
  return () => subscription.unsubscribe();
}
