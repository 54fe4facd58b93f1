import ignore from "ignore";
import { formatBytes, LIMITS, type ProjectFile } from "../../model";
import type { FolderEntry, FolderListing, FolderSource } from "../folder/folder-listing";
import { isProjectPath, isSkippedPath, roleOf } from "./paths";

/** The scripts, data and other files in skills' folders. They go into the project's zip, and nowhere else. */
export interface SkillResources {
  files: ProjectFile[];
  leftOut: FolderListing["leftOut"];
}

const NO_RESOURCE = new Set([".worldbench", ".DS_Store", "__pycache__"]);
const KEY_FILE =
  /\.(pem|key|p12|pfx|jks|keystore|env|tfstate|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)|^(secrets?|credentials?|token|client_secret.*|service[-_]account.*)(\.(json|ya?ml|toml|ini|txt|pickle))?$/i;

/** Whether a .gitignore ignores a path; undefined if it says nothing of it. A folder's path ends in a slash. */
type IgnoreRule = (path: string) => boolean | undefined;

async function ignoreRulesIn(prefix: string, found: readonly FolderEntry[]): Promise<IgnoreRule[]> {
  const entry = found.find(({ name }) => name === ".gitignore");
  if (entry?.kind !== "file") return [];
  const { size, head } = await entry.status();
  const text = new TextDecoder().decode(await head(Math.min(size, LIMITS.projectFileBytes)));
  const patterns = ignore({ allowRelativePaths: true }).add(text);
  const rule: IgnoreRule = (path) => {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    return ignored || unignored ? ignored : undefined;
  };
  return [rule];
}

/** The nearest .gitignore that speaks of the path decides. */
const isIgnored = (path: string, rules: readonly IgnoreRule[]): boolean =>
  rules.map((rule) => rule(path)).findLast((verdict) => verdict !== undefined) === true;

function whyPrivate(path: string, { name, kind }: FolderEntry, rules: readonly IgnoreRule[]): string | undefined {
  if (name.startsWith(".")) return "hidden";
  if (KEY_FILE.test(name)) return "named like a key or a secret";
  return isIgnored(kind === "folder" ? `${path}/` : path, rules) ? "ignored by git" : undefined;
}

/** Reads what lies beside or under a SKILL.md and is no project file, but for what looks private. */
export async function readSkillResources({ entries, causeOf }: FolderSource): Promise<SkillResources> {
  const { files, leftOut }: SkillResources = { files: [], leftOut: [] };
  let room = LIMITS.unpackedZipBytes;

  async function take(path: string, entry: FolderEntry): Promise<void> {
    if (entry.kind === "left-out") leftOut.push({ path, reason: entry.reason });
    if (entry.kind !== "file") return;
    const { size, head } = await entry.status();
    if (size > room) leftOut.push({ path, reason: `over the zip's limit of ${formatBytes(LIMITS.unpackedZipBytes)}` });
    else {
      room -= size;
      files.push({ path, bytes: await head(size) });
    }
  }

  async function walk(prefix: string, found: FolderEntry[], isUnderSkill: boolean, above: IgnoreRule[]): Promise<void> {
    const isSkill = found.some(({ name }) => roleOf(name) === "skill");
    // A skill that git ignores as a whole, as it often does all of .claude, is still the user's skill.
    const inherited = isSkill && prefix !== "" ? above.filter((rule) => rule(prefix) !== true) : above;
    const rules = [...inherited, ...(await ignoreRulesIn(prefix, found))];
    for (const entry of found) {
      const path = prefix + entry.name;
      if (isSkippedPath(path) || NO_RESOURCE.has(entry.name) || (entry.kind === "file" && isProjectPath(path)))
        continue;
      const isInSkill = isSkill || isUnderSkill;
      const reason = isInSkill ? whyPrivate(path, entry, rules) : undefined;
      if (reason !== undefined) leftOut.push({ path, reason });
      const isTaken = isInSkill && reason === undefined;
      try {
        if (entry.kind === "folder") await walk(`${path}/`, await entry.entries(), isTaken, rules);
        else if (isTaken) await take(path, entry);
      } catch (error) {
        const cause = causeOf(error);
        if (cause !== undefined && isTaken) leftOut.push({ path, reason: cause });
      }
    }
  }

  await walk("", await entries(), false, []);
  return { files, leftOut };
}
