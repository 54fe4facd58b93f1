import { ENCODINGS_PATH } from "../formats";
import { InputError } from "../node/input-error";
import { folderRoutes } from "./folder-routes";
import { isRecordingPath, recordingRoutes } from "./recording-routes";
import type { Routes } from "./routes";
import { openServedFolder } from "./served-folder";

/** The way to what was named, and what the user should know about it. */
export async function offer(
  location: string,
  isFollowed: boolean,
  encoding?: string,
): Promise<{ routes: Routes; remark: string }> {
  if (isRecordingPath(location)) {
    const routes = await recordingRoutes(location, isFollowed, encoding);
    return {
      routes,
      remark: `It ${isFollowed ? "follows" : "shows"} ${location}. Whoever has this address can read it.`,
    };
  }
  if (isFollowed)
    throw new InputError(`--follow is for a recording, and ${location} is a project, which is always followed`);
  if (encoding !== undefined)
    throw new InputError(
      `for a project, the page asks for each file's encoding and keeps it in ${ENCODINGS_PATH}. Leave out --encoding`,
    );
  const folder = await openServedFolder(location);
  return { routes: folderRoutes(folder), remark: `It saves to ${folder.root}. Whoever has this address can too.` };
}
