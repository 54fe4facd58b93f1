import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const CHECKOUT = join(import.meta.dirname, "../..");

const MANUAL = readFileSync(join(CHECKOUT, "docs/library.md"), "utf8");
const blocksIn = (language) => [...MANUAL.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))];

/** The manual's programs. The comment after a `console.log` is the line that it prints. */
export const MANUAL_EXAMPLES = blocksIn("js").map(({ 1: code, index }) => ({
  title: [...MANUAL.slice(0, index).matchAll(/^## (.*)/gm)].at(-1)[1],
  code,
  prints: [...code.matchAll(/console\.log\(.* \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join(""),
}));

/** Writes the project that they use, and gives the programs' file names. */
export function writeManualExamples(folder, ending) {
  mkdirSync(join(folder, "my-agent"), { recursive: true });
  writeFileSync(join(folder, "my-agent/world.yaml"), blocksIn("yaml")[0][1]);
  return MANUAL_EXAMPLES.map(({ code }, index) => {
    writeFileSync(join(folder, `example-${index}.${ending}`), code);
    return `example-${index}.${ending}`;
  });
}
