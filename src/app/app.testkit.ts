import "fake-indexeddb/auto";
import { expose } from "comlink";
import { Dexie } from "dexie";
import { onTestFinished, vi } from "vitest";
import { openDatabase } from "../store";
import { createApp } from "./app";
import { startApp, startFeatures } from "./start";
import { siteDataInMemory } from "./storage/site-data";
import { startStorage } from "./storage/storage";

// Dexie looks for IndexedDB as it loads, which may have been before this file.
Object.assign(Dexie.dependencies, { indexedDB, IDBKeyRange });

/** What each worker's entry file exposes, loaded when it is first started. */
const HOSTS = {
  async session(databaseName) {
    const { StorageHost } = await import("../workers/session/storage-host");
    const { sessionHosts } = await import("../workers/session/hosts");
    // With no thread of its own, it cannot die alone, and so holds no lock to tell of that.
    return sessionHosts(Object.assign(await StorageHost.start(databaseName), { hold: () => false }));
  },
  async context() {
    const context = new (await import("../workers/context/context-host")).ContextHost();
    return { context, proposer: new (await import("../workers/context/proposer-host")).ProposerHost(context) };
  },
  analysis: async () => new (await import("../workers/analysis/analysis-host")).AnalysisHost(),
  planner: async () => (await import("../workers/planner/planner-host")).plannerFor,
  recordings: async () => (await import("../workers/recordings/hosts")).recordingsHosts(),
  sensor: async () => new (await import("../workers/sensor/sensor-host")).SensorHost(),
  simulation: async () => new (await import("../workers/simulation/simulation-host")).SimulationHost(),
  zip: async () => (await import("../workers/zip/zip-host")).zipHost,
};

/** A tab of its own: real hosts behind real message channels, an empty database, and empty site data. */
function testTab(overrides) {
  const databaseName = crypto.randomUUID();
  const [ports, downloads] = [[], []];
  onTestFinished(async () => {
    for (const port of ports) port.close();
    // An import that outlives the test file fails the run.
    await vi.dynamicImportSettled();
  });
  const location = { origin: "http://localhost", pathname: "/", hash: "", reload: () => undefined };
  const dependencies = {
    ...siteDataInMemory(),
    startWorker(name) {
      const { port1, port2 } = new MessageChannel();
      ports.push(port2);
      void HOSTS[name](databaseName).then((host) => expose(host, port1));
      return Object.assign(port2, { terminate: () => port2.close() });
    },
    fetch: (url) => Promise.reject(new Error(`This test's app has no network, and asked for ${url}.`)),
    location,
    history: { replaceState: (_state, _title, hash) => Object.assign(location, { hash }) },
    clock: { now: () => Date.now(), elapsedMs: () => performance.now() },
    window: new EventTarget(),
    document: Object.assign(new EventTarget(), { hidden: false }),
    download: (name, content) => downloads.push({ name, content }),
    pickDirectory: undefined,
    persistStorage: () => undefined,
    isSecureContext: true,
    ...overrides,
  };
  return { dependencies, databaseName, downloads, database: openDatabase(databaseName) };
}

/** An app in which nothing follows the open session, for a test that sets stores by hand. */
export const idleApp = (overrides = {}) => createApp(testTab(overrides).dependencies);

/** An app with its features started and nothing open. `database` is a second connection, as another tab has. */
export async function emptyApp(overrides = {}) {
  const { dependencies, ...tab } = testTab(overrides);
  const app = createApp(dependencies);
  startFeatures(app);
  await startStorage(app);
  return { app, ...tab };
}

export type TestApp = Awaited<ReturnType<typeof emptyApp>>;

/** An app that was started as the page starts it, once its first session is open. */
export async function openedApp(overrides = {}) {
  const { dependencies, ...tab } = testTab(overrides);
  const { app, opened } = startApp(dependencies);
  await opened;
  return { app, ...tab };
}
