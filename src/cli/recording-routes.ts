import { createReadStream, lstatSync, statSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { type RecordingListing, readRecording, roleOf, whyNotFollowed } from "../formats";
import { InputError } from "../node/input-error";
import { checkBatch } from "./encoding-option";
import { type Routes, refuse, sendJson } from "./routes";
import { recordingFiles } from "./session-file";

const RECORDING_ROUTE = /^\/recording(\?|$)/;

/** Any file but a project's own, which stands for its folder. */
export const isRecordingPath = (location: string): boolean =>
  !statSync(location).isDirectory() && [undefined, "test-log"].includes(roleOf(basename(location)));

/** The file that was named, and its sub-agents' files unless they are links, which could lead anywhere. */
function filesOf(location: string): RecordingListing["files"] {
  return recordingFiles(location).flatMap(({ path }, index) => {
    const status = index === 0 ? statSync(path) : lstatSync(path);
    if (index === 0 && !status.isFile()) throw new InputError(`${location} is not a plain file. Save it to one first`);
    const name = relative(dirname(location), path).replaceAll(sep, "/");
    return status.isFile() ? [{ path: name, size: status.size, modifiedAt: status.mtimeMs }] : [];
  });
}

async function check(location: string, isFollowed: boolean, encoding: string | undefined): Promise<void> {
  if (filesOf(location)[0]?.size === 0 && !isFollowed)
    throw new InputError(`${location} is empty. To wait for it to be written, add --follow`);
  for await (const batch of readRecording(recordingFiles(location), { isGrowing: isFollowed, encoding })) {
    const { format, undecodable } = batch;
    const obstacle = isFollowed && format ? whyNotFollowed(format) : undefined;
    if (obstacle) throw new InputError(`${location}: ${obstacle}. Open it without --follow`);
    // An encoding, and what is unclear in a sensor log, are asked for in the page.
    if (format !== "sensor-log" && !(format && undecodable)) checkBatch(location, batch);
    return;
  }
}

/** Sends what the query's `from` and `to` ask for of a file's first `size` bytes. */
export async function sendBytes(
  path: string,
  size: number,
  query: URLSearchParams,
  response: ServerResponse,
): Promise<void> {
  const [start, stop] = [Number(query.get("from")), Math.min(Number(query.get("to")), size)];
  if (!Number.isSafeInteger(start) || !Number.isSafeInteger(stop) || start < 0) throw new InputError("no such bytes");
  response.writeHead(200, { "Content-Type": "application/octet-stream" });
  if (stop <= start) response.end();
  else await pipeline(createReadStream(path, { start, end: stop - 1 }), response);
}

async function sendPart(location: string, query: URLSearchParams, response: ServerResponse): Promise<void> {
  const file = filesOf(location).find(({ path }) => path === query.get("path"));
  if (!file) throw new InputError("that file is no part of the recording");
  await sendBytes(join(dirname(location), file.path), file.size, query, response);
}

/** `/recording` lists the files, and `/recording?path=P&from=A&to=B` gives bytes of one. Nothing is written. */
export async function recordingRoutes(named: string, isFollowed: boolean, encoding?: string): Promise<Routes> {
  await check(named, isFollowed, encoding);
  const path = resolve(named);
  async function answer({ method, url = "" }: IncomingMessage, response: ServerResponse): Promise<void> {
    const query = new URLSearchParams(url.replace(RECORDING_ROUTE, ""));
    if (method !== "GET") return refuse(response, 405, "a recording is only read");
    if (query.has("path")) return sendPart(path, query, response);
    const listing: RecordingListing = { path, isFollowed, encoding, files: filesOf(path) };
    sendJson(response, listing);
  }
  return { pattern: RECORDING_ROUTE, answer };
}
