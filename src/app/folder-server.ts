import type { FolderListing } from "../formats";
import { sha256 } from "../store";
import { type Folder, FolderUnreachable } from "./folder";
import { PATIENCE_MS, REFUSED } from "./local-server";

const CHANGED_ON_DISK = 412;

/** By folder, so that a page never writes one folder's drafts to the server of another. Tabs share it. */
const tokenKey = (path: string): string => `worldbench.token:${path}`;

async function ask(token: string, init: RequestInit = {}, query = ""): Promise<Response> {
  const headers = { ...init.headers, Authorization: `Bearer ${token}` };
  const response = await fetch(`./folder${query}`, {
    ...init,
    headers,
    signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(init.signal ? [init.signal] : [])]),
  }).catch((cause: unknown) => {
    const advice = "The worldbench command has stopped. Run it on this folder again, and open the address it prints.";
    throw new FolderUnreachable(advice, { cause });
  });
  if (response.ok || response.status === CHANGED_ON_DISK) return response;
  if (response.status !== REFUSED) {
    throw new FolderUnreachable(
      "The worldbench command that opened this folder has ended. Run it on the folder, and open the address it prints.",
    );
  }
  const cause = (await response.text()).trim();
  throw init.method ? new Error(cause) : new FolderUnreachable(`The folder cannot be read: ${cause}.`);
}

function splitFrames(buffer: ArrayBuffer): (Uint8Array | null)[] {
  const [view, files] = [new DataView(buffer), [] as (Uint8Array | null)[]];
  for (let at = 0; at < buffer.byteLength; ) {
    const [start, length] = [at + 4, view.getInt32(at)];
    at = start + Math.max(0, length);
    files.push(length < 0 ? null : new Uint8Array(buffer.slice(start, at)));
  }
  return files;
}

/** Asks the server which folder a token opens, and keeps the token for reloads. */
export async function redeemToken(token: string): Promise<{ path: string; name: string }> {
  const { path, name } = (await (await ask(token)).json()) as { path: string; name: string };
  localStorage.setItem(tokenKey(path), token);
  return { path, name };
}

export function serverFolder(root: string): Folder {
  const token = (): string => localStorage.getItem(tokenKey(root)) ?? "";
  return {
    list: async (signal) => (await (await ask(token(), { signal })).json()) as FolderListing,
    read: async (paths, signal) =>
      splitFrames(await (await ask(token(), { method: "POST", body: paths.join("\0"), signal })).arrayBuffer()),
    async write({ path, before, after }) {
      const headers: HeadersInit = before ? { "If-Match": `"${await sha256(before)}"` } : { "If-None-Match": "*" };
      const init = { method: after ? "PUT" : "DELETE", headers, body: after as Uint8Array<ArrayBuffer> | null };
      return (await ask(token(), init, `?${new URLSearchParams({ path })}`)).ok;
    },
  };
}
