import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Glossed } from "./Glossed";

const termsIn = (sentence: string) =>
  [...renderToStaticMarkup(createElement(Glossed, null, sentence)).matchAll(/data-term="(.+?)"/g)].map(([, id]) => id);

it("marks each term of a sentence once", () => {
  expect(termsIn("The gate refused: a is stale; b is stale, and c is unknown.")).toEqual(["gate", "stale", "unknown"]);
});

it("does not take a name for a term", () => {
  expect(termsIn("needs gate == open, bread.stale, stale.bread and sign-contract")).toEqual([]);
});
