import { type FolderListing, readFrames, type SkillResources, writeChanges } from "../../formats";
import type { App } from "../app";
import { PATIENCE_MS, REFUSED } from "../local-server";
import { type Folder, FolderUnreachable } from "./folder";

const CHANGED_ON_DISK = 412;

/** By folder, so that a page never writes one folder's drafts to the server of another. Tabs share it. */
const tokenKey = (path: string): string => `worldbench.token:${path}`;

async function ask(app: App, token: string, init: RequestInit = {}, route = ""): Promise<Response> {
  const headers = { ...init.headers, Authorization: `Bearer ${token}` };
  const response = await app
    .fetch(`./folder${route}`, {
      ...init,
      headers,
      signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(init.signal ? [init.signal] : [])]),
    })
    .catch((cause: unknown) => {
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

const framesOf = async (response: Response): Promise<(Uint8Array | null)[]> =>
  readFrames(new Uint8Array(await response.arrayBuffer()));

/** Asks the server which folder a token opens, and keeps the token for reloads. */
export async function redeemToken(app: App, token: string): Promise<{ path: string; name: string }> {
  const { path, name } = (await (await ask(app, token)).json()) as { path: string; name: string };
  app.localStorage.setItem(tokenKey(path), token);
  return { path, name };
}

export function serverFolder(app: App, root: string): Folder {
  const token = (): string => app.localStorage.getItem(tokenKey(root)) ?? "";
  return {
    list: async (signal) => (await (await ask(app, token(), { signal })).json()) as FolderListing,
    read: async (paths, signal) =>
      framesOf(await ask(app, token(), { method: "POST", body: paths.join("\0"), signal })),
    save: async (changes) =>
      (await ask(app, token(), { method: "PUT", body: writeChanges(changes) as Uint8Array<ArrayBuffer> })).ok,
    async recording(path, signal) {
      // Not through `ask`, whose patience a large file would outlast.
      const headers = { Authorization: `Bearer ${token()}` };
      const response = await app.fetch(`./folder/recording?${new URLSearchParams({ path })}`, { headers, signal });
      return response.ok ? response.blob() : undefined;
    },
    async resources() {
      const [index, ...contents] = await framesOf(await ask(app, token(), {}, "/resources"));
      const { paths, leftOut }: { paths: string[] } & Pick<SkillResources, "leftOut"> = JSON.parse(
        new TextDecoder().decode(index ?? undefined),
      );
      return { files: paths.map((path, at) => ({ path, bytes: contents[at] ?? new Uint8Array() })), leftOut };
    },
  };
}
