import "fake-indexeddb/auto";
import { itIsAnEventLog } from "../session/event-log.testkit";
import { addProject, addSession, openDatabase, StoredLog } from ".";

itIsAnEventLog(async () => {
  const database = openDatabase(crypto.randomUUID());
  const { id, revision } = await addProject(database, { name: "p", origin: { kind: "copy" } }, []);
  const row = await addSession(database, { projectId: id, revision, name: "s" }, []);
  return () => new StoredLog(database, row);
});
