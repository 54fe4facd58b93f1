import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const MANUAL = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

const proseOf = (page) => readFileSync(join(ROOT, page), "utf8").replace(/^ *```.*?^ *```/gms, "");

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]*))?\)/g)].map(([text, path, anchor]) => ({
    text: `${page}: ${text}`,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

test("every relative link and anchor in the docs resolves", () => {
  const broken = ["README.md", "CHANGELOG.md", ...MANUAL]
    .flatMap(linksOf)
    .filter(({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)));
  expect(broken.map(({ text }) => text)).toEqual([]);
});

test("the manual's index lists every page", () => {
  const index = join("docs", "README.md");
  const listed = [index, ...linksOf(index).map(({ file }) => file)];
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual([]);
});
