import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { Refusal, systemCause } from "./refusal";

const HOST = "127.0.0.1";
/** A browser keeps its data by host and port, so on another port the user's work would seem lost. */
export const DEFAULT_PORT = 4747;
/** Any other name is some site that has pointed its DNS here. The port is free, for the sake of tunnels. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${message}\n`);
}

function describeListenError(error: unknown, port: number): string {
  if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE")
    return `cannot listen on port ${port}: ${systemCause(error)}`;
  return (
    `port ${port} is in use. If Worldbench is already running, open http://${HOST}:${port}/. ` +
    "Otherwise free the port or give --port; the browser keeps separate projects and sessions for each port."
  );
}

/** Serves the built page until the process ends or `signal` aborts, and gives its URL. */
export async function serve(webRoot: string, port: number, signal?: AbortSignal): Promise<string> {
  if (!existsSync(join(webRoot, "index.html")))
    throw new Refusal(`the page is missing from ${webRoot}: run npm run build`);
  // `dev` looks at the disk on each request, so that a rebuild or an upgrade under a running server is picked up.
  const files = sirv(webRoot, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (!LOCAL_HOST.test(request.headers.host ?? "")) refuse(response, 403, `Worldbench answers only at ${HOST}.`);
    else if (request.method !== "GET" && request.method !== "HEAD") refuse(response, 405, "The page is read-only.");
    else files(request, response, () => refuse(response, 404, "Not found."));
  });
  try {
    await once(server.listen({ host: HOST, port, signal }), "listening");
  } catch (error) {
    throw new Refusal(describeListenError(error, port));
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

export function openBrowser(url: string, onFailure: () => void): void {
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { detached: true, stdio: "ignore" })
    .on("error", onFailure)
    .unref();
}
