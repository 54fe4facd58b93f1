// Drives real functions to a goal. The cheap way to publish fails, and the loop plans another.
import { cp, mkdir, mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadProject, openSession } from "worldbench/node";

const folder = await mkdtemp(join(tmpdir(), "publish-"));
const site = join(folder, "site");
const project = await loadProject(fileURLToPath(new URL("world.yaml", import.meta.url)));
const session = await openSession(project, { log: join(folder, "run.jsonl") });

const { ending, steps } = await session.runToGoal({
  async build() {
    await mkdir(site);
    await writeFile(join(site, "index.html"), '<a href="about.html">About</a>');
    await writeFile(join(site, "about.html"), '<a href="index.html">Home</a>');
  },
  // What a function returns is the skill's `output`: here, the broken links.
  async "check-links"() {
    const pages = await readdir(site);
    const texts = await Promise.all(pages.map((page) => readFile(join(site, page), "utf8")));
    const links = [...texts.join("").matchAll(/href="(.*?)"/g)].map(([, link]) => link);
    return links.filter((link) => !pages.includes(link));
  },
  // There is no such folder, so this throws.
  upload: async () => writeFile(join(folder, "server/index.html"), await readFile(join(site, "index.html"))),
  "copy-to-mirror": () => cp(site, join(folder, "mirror"), { recursive: true }),
});
await session.close();

for (const { skill, result } of steps) console.log(`${skill}: ${result}`);
console.log(`${ending}. The site and the log are in ${folder}`);
