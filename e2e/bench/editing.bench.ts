// Edits to 10,000 skills against reading the same project once, for each way of writing it.
import { applyEdits, readProject } from "../../src/formats";
import type { ProjectEdit, ProjectFile } from "../../src/model";

const skills = Array.from({ length: 10_000 }, (_, index) => ({ name: `s${index}`, preconditions: [`f${index}`] }));
const fileOf = (path: string, text: string): ProjectFile => ({ path, bytes: new TextEncoder().encode(text) });
const inline = skills.map(({ name, preconditions }) => `  - name: ${name}\n    preconditions: [${preconditions}]\n`);

const PROJECTS = {
  "SKILL.md": skills.map(({ name, preconditions }) =>
    fileOf(`${name}/SKILL.md`, `---\nname: ${name}\npreconditions:\n  - ${preconditions}\n---\n`),
  ),
  "world.yaml": [fileOf("world.yaml", `skills:\n${inline.join("")}`)],
  "world.json": [fileOf("world.json", JSON.stringify({ skills }, null, 2))],
};

const links = (count: number): ProjectEdit[] =>
  skills
    .slice(0, count)
    .map(({ name }) => ({ op: "add-item", kind: "skill", name, field: "preconditions", item: "x" }));

const BATCHES: Record<string, ProjectEdit[]> = {
  "1 edit": links(1),
  "500 edits": links(500),
  rename: [{ op: "rename", kind: "fact", name: "f77", to: "other" }],
  "first fact": [{ op: "add", kind: "fact", name: "door" }],
};

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const rows = Object.entries(PROJECTS).map(([form, files]) => {
  const readMs = cpuMs(() => readProject(files));
  const ratios = Object.entries(BATCHES).map(([name, edits]) => {
    const ms = cpuMs(() => {
      const result = applyEdits(files, edits);
      if (!result.ok) throw new Error(result.problem);
    });
    return [`${name} / read`, Number((ms / readMs).toFixed(2))];
  });
  return { form, "read ms": Math.round(readMs), ...Object.fromEntries(ratios) };
});
console.table(rows);
