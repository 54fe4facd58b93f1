import { unzipSync, type ZipOptions, zipSync } from "fflate";
import { formatBytes, LIMITS, type Parsed, type ProjectFile, parsed, unreadable } from "../../model";
import { isSkippedPath, roleOf } from "../project/paths";

const cleanPath = (name: string): string => name.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
const isWanted = (name: string): boolean => !/[/\\]$/.test(name) && !isSkippedPath(cleanPath(name));
const leavesFolder = (path: string): boolean => /^(\/|[a-z]:)/i.test(path) || path.split("/").includes("..");

/** The zip's table of contents settles this, before anything is unpacked. */
function findRefusal(bytes: Uint8Array): string | undefined {
  let unpackedBytes = 0;
  let stray: string | undefined;
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (leavesFolder(cleanPath(name))) stray ??= name;
      if (isWanted(name)) unpackedBytes += Math.max(size, originalSize);
      return false;
    },
  });
  if (stray !== undefined) return `the zip holds a path that leads out of its folder: ${stray}`;
  if (unpackedBytes <= LIMITS.unpackedZipBytes) return undefined;
  return `the zip unpacks to more than the limit of ${formatBytes(LIMITS.unpackedZipBytes)}`;
}

/** Zipping a folder puts its name before every path. A dot folder, or a skill's own, is part of the project. */
function withoutWrapper(files: ProjectFile[]): ProjectFile[] {
  const wrapper = /^[^./][^/]*\//.exec(files[0]?.path ?? "")?.[0];
  if (wrapper === undefined || !files.every(({ path }) => path.startsWith(wrapper))) return files;
  const inner = files.map(({ path, bytes }) => ({ path: path.slice(wrapper.length), bytes }));
  const roles = inner.filter(({ path }) => !path.includes("/")).map(({ path }) => roleOf(path));
  return roles.includes("skill") && !roles.includes("world") ? files : inner;
}

/** Every file of a zip, sessions included, with paths from the project's root. */
export function readZip(bytes: Uint8Array): Parsed<ProjectFile[]> {
  try {
    const refusal = findRefusal(bytes);
    if (refusal !== undefined) return unreadable(refusal);
    const entries = Object.entries(unzipSync(bytes, { filter: ({ name }) => isWanted(name) }));
    return parsed(withoutWrapper(entries.map(([name, content]) => ({ path: cleanPath(name), bytes: content }))));
  } catch (error) {
    return unreadable(`the zip is damaged, encrypted or no zip at all: ${(error as Error).message}`);
  }
}

/** A browser knows no file modes, so a file that starts with `#!` is taken to be a Unix executable. */
const modeOf = ([first, second]: Uint8Array): ZipOptions =>
  first === 0x23 && second === 0x21 ? { os: 3, attrs: (0o100755 << 16) >>> 0 } : {};

/** Dates are fixed, so the same files always give the same zip. */
export const writeZip = (files: readonly ProjectFile[], { isCompressed = true } = {}): Uint8Array =>
  zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, [bytes, modeOf(bytes)]])), {
    mtime: "2000-01-01T12:00:00",
    level: isCompressed ? 6 : 0,
  });
