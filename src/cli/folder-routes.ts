import type { IncomingMessage, ServerResponse } from "node:http";
import { basename } from "node:path";
import { formatBytes, LIMITS } from "../model";
import { Refusal } from "./refusal";
import { type Routes, refuse } from "./routes";
import { causeOf, type Expected, type ServedFolder } from "./served-folder";

/** Internal to the page and the command of one version. docs/folders.md has the routes. */
const FOLDER_ROUTE = /^\/folder(\?|$)/;

const MOST_PATHS_IN_A_READ = 500;
const NO_FILE = -1;

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // Read to the end even so, or the browser would report a broken connection instead of the refusal.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= LIMITS.projectFileBytes) chunks.push(chunk);
  }
  if (size <= LIMITS.projectFileBytes) return Buffer.concat(chunks);
  throw new Refusal(`it is over the limit of ${formatBytes(LIMITS.projectFileBytes)}`);
}

function expectedBy({ headers }: IncomingMessage): Expected {
  const hash = /^"([0-9a-f]{64})"$/.exec(headers["if-match"] ?? "")?.[1];
  if (hash === undefined && headers["if-none-match"] !== "*")
    throw new Refusal("a write must say what it replaces, with If-Match or If-None-Match");
  return hash ?? null;
}

/** A length in four bytes, then the file; or minus one, for a file that is gone or not to be had. */
function frameOf(folder: ServedFolder, path: string): Uint8Array[] {
  const length = Buffer.alloc(4);
  try {
    const bytes = folder.read(path);
    length.writeInt32BE(bytes.length);
    return [length, bytes];
  } catch (error) {
    causeOf(error);
    length.writeInt32BE(NO_FILE);
    return [length];
  }
}

async function answer(folder: ServedFolder, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method, url = "" } = request;
  if (method === "GET") {
    const listing = { path: folder.root, name: basename(folder.root) || folder.root, ...(await folder.list()) };
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(listing));
  } else if (method === "POST") {
    const paths = [...new Set(String(await bodyOf(request)).split("\0"))];
    if (paths.length > MOST_PATHS_IN_A_READ) throw new Refusal(`a read takes ${MOST_PATHS_IN_A_READ} files at most`);
    const frames = Buffer.concat(paths.flatMap((path) => frameOf(folder, path)));
    response.writeHead(200, { "Content-Type": "application/octet-stream" }).end(frames);
  } else if (method === "PUT" || method === "DELETE") {
    const path = new URLSearchParams(url.replace(FOLDER_ROUTE, "")).get("path") ?? "";
    const bytes = method === "PUT" ? await bodyOf(request) : null;
    if (folder.write(path, bytes, expectedBy(request))) response.writeHead(204).end();
    else refuse(response, 412, "the file has changed on the disk");
  } else refuse(response, 405, "no such method");
}

export const folderRoutes = (folder: ServedFolder): Routes => ({
  pattern: FOLDER_ROUTE,
  tokenName: "token",
  answer: (request, response) => answer(folder, request, response),
});
