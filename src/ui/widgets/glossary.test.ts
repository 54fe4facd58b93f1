import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { GLOSSARY, TERM_IDS, termOf } from "./glossary";

it("links every term to a lesson that exists, and every lesson from a term", () => {
  const slugs = readdirSync("public/lessons").map((folder) => folder.replace(/^\d+-/, ""));
  expect([...new Set(TERM_IDS.map((id) => GLOSSARY[id].lesson))]).toEqual(slugs);
});

it("gives no label to two terms", () => {
  for (const id of TERM_IDS) {
    for (const label of [GLOSSARY[id].word, ...(GLOSSARY[id].labels ?? [])]) expect(termOf(label)).toBe(id);
  }
});
