import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { InputError, systemCause } from "../node/input-error";
import { CONTENT_POLICY } from "./content-policy";
import type { Offer } from "./offer";
import { guarded, refuse } from "./routes";

const HOST = "127.0.0.1";
/** A browser keeps its data by host and port, so on another port the user's work would seem lost. */
/** Any other name is some site that has pointed its DNS here. The port is free, for the sake of tunnels. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

interface Serving extends Pick<Offer, "routes" | "tokenNames"> {
  webRoot: string;
  port: number;
  signal: AbortSignal | undefined;
}

interface Served {
  /** With the routes' token. */
  url: string;
  /** An address that leads to `url` once, for a command line, which other users of the machine can read. */
  oneTimeUrl(): string;
}

const ONE_TIME_PATH = "/open/";
const ONE_TIME_VALID_MS = 120_000;
const USED_UP = "This address works once, and only for two minutes. Open the address that worldbench printed.";

const newSecret = (): string => randomBytes(24).toString("hex");

/** Their names hold a hash. From the cache, the page can load its parts and start workers after the command has stopped. */
function cacheAssets(response: ServerResponse, path: string): void {
  if (path.startsWith("/assets/")) response.setHeader("Cache-Control", "max-age=31536000, immutable");
}

function describeListenError(error: unknown, { port, tokenNames }: Serving): string {
  if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE")
    return `cannot listen on port ${port}: ${systemCause(error)}`;
  const advice = tokenNames.includes("guard") ? `open http://${HOST}:${port}/` : "stop it first";
  return (
    `port ${port} is in use. If Worldbench is already running, ${advice}. ` +
    "Otherwise free the port or give --port; the browser keeps separate projects and sessions for each port."
  );
}

/** Serves the built page until the process ends or `signal` aborts. */
export async function serve(serving: Serving): Promise<Served> {
  const { webRoot, port, routes, tokenNames, signal } = serving;
  if (!existsSync(join(webRoot, "index.html")))
    throw new InputError(`the page is missing from ${webRoot}: run npm run build`);
  // `dev` looks at the disk on each request, so that a rebuild or an upgrade under a running server is picked up.
  const files = sirv(webRoot, { dev: true, etag: true, setHeaders: cacheAssets });
  const token = newSecret();
  // A browser sends a fragment to no server, so the token stays out of requests for the page and of referrers.
  const start = `/#${tokenNames.map((name) => `${name}=${token}`).join("&")}`;
  const oneTimePaths = new Set<string>();
  const redeem = (path: string, response: ServerResponse): void => {
    if (oneTimePaths.delete(path)) response.writeHead(303, { Location: start, "Cache-Control": "no-store" }).end();
    else refuse(response, 410, USED_UP);
  };
  const server = createServer((request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    // A <meta> cannot forbid framing, and does not reach workers.
    response.setHeader("Content-Security-Policy", `${CONTENT_POLICY}; frame-ancestors 'none'`);
    // By this the page knows not to install the static site's service worker.
    response.setHeader("Server", "worldbench");
    const asked = routes.find(({ pattern }) => pattern.test(request.url ?? ""));
    if (!LOCAL_HOST.test(request.headers.host ?? "")) refuse(response, 403, `Worldbench answers only at ${HOST}.`);
    else if (asked) void guarded(asked, token, request, response);
    else if (request.method !== "GET" && request.method !== "HEAD") refuse(response, 405, "The page is read-only.");
    else if (request.url?.startsWith(ONE_TIME_PATH)) redeem(request.url, response);
    else files(request, response, () => refuse(response, 404, "Not found."));
  });
  try {
    await once(server.listen({ host: HOST, port, signal }), "listening");
  } catch (error) {
    throw new InputError(describeListenError(error, serving));
  }
  // A listener only runs between requests, so Ctrl+C lets a save that is under way finish.
  if (!signal) for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => process.kill(process.pid, name));
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  return {
    url: origin + start,
    oneTimeUrl() {
      const path = ONE_TIME_PATH + newSecret();
      oneTimePaths.add(path);
      setTimeout(() => oneTimePaths.delete(path), ONE_TIME_VALID_MS).unref();
      return origin + path;
    },
  };
}

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

export function openBrowser(url: string, onFailure: () => void): void {
  const [opener, ...args] = OPENERS[process.platform] ?? ["xdg-open"];
  spawn(opener, [...args, url], { detached: true, stdio: "ignore" })
    .on("error", onFailure)
    .unref();
}
