import { stringify } from "yaml";
import { doneKey, formatCondition, formatEffect, type Project, type Skill, usageOf } from "../../model";

const idOf = ({ name }: Skill): string => (name.startsWith("entity:") ? name : `entity:${name}`);

/** A skill's own text must not end its chunk. */
const insideChunk = (text: string): string => text.trim().replace(/<(?=\/?chunk\b)/gi, "&lt;");

/** The project as one CtxFST document. That format has no costs, lifetimes, triggers or machines. */
export function writeCtxfstDocument(project: Project): string {
  const usage = usageOf(project);
  const skills = [...project.skills.values()];
  const actions = skills.map((skill) => {
    const done = doneKey(skill.name);
    return {
      id: idOf(skill),
      name: skill.label,
      type: "action",
      preconditions: skill.preconditions.map(formatCondition),
      // CtxFST has no built-in flags, so one that something needs is spelt out.
      postconditions: [...new Set([...skill.postconditions.map(formatEffect), ...(usage.has(done) ? [done] : [])])],
    };
  });
  const nodes = [...project.entities.values()].map(({ id, name, type, aliases }) => ({ id, name, type, aliases }));
  const listed = new Set([...actions, ...nodes].map(({ id }) => id));
  const states = [...usage.keys()].filter((id) => !listed.has(id)).map((id) => ({ id, name: id, type: "state" }));
  const chunks = skills.map((skill, index) => ({
    id: `skill:${index + 1}`,
    context: insideChunk(skill.description || skill.label).replace(/\s+/g, " "),
    entities: [idOf(skill)],
  }));
  // YAML 1.1, because CtxFST's scripts would read an unquoted `no` as false.
  const header = stringify(
    { entities: [...actions, ...nodes, ...states], chunks },
    { version: "1.1", lineWidth: 0, blockQuote: false, aliasDuplicateObjects: false },
  );
  const bodies = skills.map(
    ({ body, description }, index) =>
      `\n<Chunk id="skill:${index + 1}">\n${insideChunk(body.trim() || description)}\n</Chunk>\n`,
  );
  return `---\n${header}---\n${bodies.join("")}`;
}
