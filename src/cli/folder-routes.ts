import type { IncomingMessage, ServerResponse } from "node:http";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { readChanges, writeFrames } from "../formats";
import { formatBytes, LIMITS } from "../model";
import { InputError } from "../node/input-error";
import { type Routes, refuse, sendJson } from "./routes";
import { causeOf, type ServedFolder } from "./served-folder";

/** Internal to the page and the command of one version. docs/folders.md has the routes. */
const FOLDER_ROUTE = /^\/folder(\?|\/resources$|\/recording\?|$)/;
const RECORDING_ROUTE = "/folder/recording?";

const MOST_PATHS_IN_A_READ = 500;
/** A save holds each file as it was and as it is to be. */
const MOST_BODY_BYTES = 2 * LIMITS.unpackedZipBytes;

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // Read to the end even so, or the browser would report a broken connection instead of the refusal.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MOST_BODY_BYTES) chunks.push(chunk);
  }
  if (size <= MOST_BODY_BYTES) return Buffer.concat(chunks);
  throw new InputError(`it is over the limit of ${formatBytes(MOST_BODY_BYTES)}`);
}

/** Null for a file that is gone or not to be had. */
function offered(folder: ServedFolder, path: string): Uint8Array | null {
  try {
    return folder.read(path);
  } catch (error) {
    causeOf(error);
    return null;
  }
}

function sendFrames(response: ServerResponse, files: readonly (Uint8Array | null)[]): void {
  response.writeHead(200, { "Content-Type": "application/octet-stream" }).end(writeFrames(files));
}

async function answer(folder: ServedFolder, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method, url = "" } = request;
  if (method === "GET" && url === "/folder/resources") {
    const { files, leftOut } = await folder.resources();
    const index = JSON.stringify({ paths: files.map(({ path }) => path), leftOut });
    sendFrames(response, [Buffer.from(index), ...files.map(({ bytes }) => bytes)]);
  } else if (method === "GET" && url.startsWith(RECORDING_ROUTE)) {
    const bytes = folder.recording(new URLSearchParams(url.slice(RECORDING_ROUTE.length)).get("path") ?? "");
    await pipeline(bytes, response.writeHead(200, { "Content-Type": "application/octet-stream" }));
  } else if (method === "GET") {
    const listing = { path: folder.root, name: basename(folder.root) || folder.root, ...(await folder.list()) };
    sendJson(response, listing);
  } else if (method === "POST") {
    const paths = [...new Set(String(await bodyOf(request)).split("\0"))];
    if (paths.length > MOST_PATHS_IN_A_READ) throw new InputError(`a read takes ${MOST_PATHS_IN_A_READ} files at most`);
    sendFrames(
      response,
      paths.map((path) => offered(folder, path)),
    );
  } else if (method === "PUT") {
    const changes = readChanges(await bodyOf(request));
    if (!changes) throw new InputError("the list of changes is cut short");
    if (await folder.save(changes)) response.writeHead(204).end();
    else refuse(response, 412, "a file has changed on the disk");
  } else refuse(response, 405, "no such method");
}

export const folderRoutes = (folder: ServedFolder): Routes => ({
  pattern: FOLDER_ROUTE,
  answer: (request, response) => answer(folder, request, response),
});
