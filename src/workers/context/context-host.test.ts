import { expose } from "comlink";
import { IDBFactory, IDBKeyRange } from "fake-indexeddb";
import { expect, it } from "vitest";
import { openDatabase } from "../../store";
import { LibraryHost } from "../session/library-host";
import { SessionHost } from "../session/session-host";
import { ContextHost } from "./context-host";

it("measures a log that only the session worker's memory holds, over several answers", async () => {
  const database = openDatabase("memory", { indexedDB: new IDBFactory(), IDBKeyRange });
  const [library, session, context] = [new LibraryHost(database), new SessionHost(database), new ContextHost()];
  const events = Array.from({ length: 20_000 }, (_, at) =>
    at % 1000 === 999 ? { at, type: "model_call", context_tokens: at } : { at, type: "tick" },
  );
  const row = await library.addSession((await library.addProject("p", { kind: "new" }, [])).id, "s", events);
  context.setProject((await session.open(row.id, false)).project);
  const { port1, port2 } = new MessageChannel();
  expose({ session }, port1);
  const use = await context.tokenUse(port2, row, undefined, () => undefined);
  expect(use.points.map(({ seq }) => seq)).toEqual(Array.from({ length: 20 }, (_, call) => (call + 1) * 1000));
});
