import { ENCODINGS_PATH, withGuessedEncodings } from "../formats";
import type { ProjectFile } from "../model";
import type { Database } from "./database";
import { readRevision, revisionOf } from "./projects";

/** Reads a revision. One that version 0.1.0 stored first gains a list of the encodings that were guessed for it. */
export async function readMigratedRevision(
  database: Database,
  projectId: string,
  hash: string,
): Promise<ProjectFile[]> {
  const stored = await readRevision(database, projectId, hash);
  if ((await database.revisions.get([projectId, hash]))?.namesEncodings) return stored;
  const files = withGuessedEncodings(stored);
  if (files === stored) return stored;
  const [revision, contents] = await revisionOf(projectId, files);
  const added = revision.files.find(({ path }) => path === ENCODINGS_PATH)?.hash;
  await database.transaction("rw", database.revisions, database.contents, async () => {
    await database.contents.bulkPut(contents.filter((content) => content.hash === added));
    // It keeps its hash, by which sessions name it.
    await database.revisions.put({ ...revision, hash });
  });
  return files;
}
