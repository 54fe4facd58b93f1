import { useEffect, useMemo } from "react";
import { isProjectPath } from "../../formats";
import type { ProjectFile } from "../../model";
import { blobOf } from "../../workers/blob-files";
import type { App } from "../app";
import { appStore } from "../app-store";
import { reportFailure } from "../shell/notices";
import { useApp } from "../use-app";
import { useBench } from "./workbench";

/** Telling a session from another file takes every recording's reader, so they load once a project has such a file. */
const useReaders = appStore<{ readers?: typeof import("../../formats/session/holds-session") }>(() => ({}));

const sessionKinds = new WeakMap<ProjectFile, boolean>();

/** The world states and event logs that came with the open project. */
export function useSessionFiles(): ProjectFile[] {
  const app = useApp();
  const files = useBench((bench) => bench.files);
  const { readers } = useReaders();
  const others = useMemo(() => files.filter(({ path }) => !isProjectPath(path)), [files]);
  const needsReaders = !readers && others.length > 0;
  useEffect(() => {
    if (needsReaders)
      reportFailure(
        app,
        import("../../formats/session/holds-session").then((readers) => useReaders.of(app).setState({ readers })),
      );
  }, [needsReaders]);
  if (!readers) return [];
  return others.filter((file) => {
    const isSessionFile = sessionKinds.get(file) ?? readers.holdsSession(file.bytes);
    sessionKinds.set(file, isSessionFile);
    return isSessionFile;
  });
}

export async function importProjectSession(app: App, { path, bytes }: ProjectFile): Promise<void> {
  const { openRecordings } = await import("../import/dropped-files");
  return openRecordings(app, [{ path, blob: blobOf(bytes) }]);
}
