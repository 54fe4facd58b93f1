import { expose } from "comlink";
import { sessionHosts } from "./hosts";
import { StorageHost } from "./storage-host";

// A built file is named by a hash of all the code that it loads. In development nothing is kept over a reload.
const engine = import.meta.env.DEV ? undefined : import.meta.url;
const hosts = {};
const started = StorageHost.start(undefined, engine).then((storage) => Object.assign(hosts, sessionHosts(storage)));
started.catch(reportError);

// Questions that come while the database is being opened wait for it, in order.
expose(hosts, {
  postMessage: (message, transfer) => postMessage(message, { transfer }),
  addEventListener: (type, listener) =>
    addEventListener(type, (event) => void started.then(() => (listener as EventListener)(event))),
  removeEventListener: (type, listener) => removeEventListener(type, listener),
});
