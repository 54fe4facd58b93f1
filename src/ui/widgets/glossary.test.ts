import { expect, it } from "vitest";
import { foldersIn } from "../../../.scripts/bundled-folders";
import { GLOSSARY } from "./glossary";
import { LABELS, TERM_IDS, termOf } from "./terms";

it("links every term to a lesson that exists, and every lesson from a term", () => {
  const slugs = foldersIn("public/lessons").map((folder) => folder.replace(/^\d+-/, ""));
  expect([...new Set(TERM_IDS.map((id) => GLOSSARY[id].lesson))]).toEqual(slugs);
});

it("gives no label to two terms", () => {
  for (const id of TERM_IDS) {
    for (const label of [GLOSSARY[id].word, ...LABELS[id]]) expect(termOf(label)).toBe(id);
  }
});
