import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { describeInvalidation } from "../../world";
import { Glossed } from "./Glossed";

const termsIn = (say) =>
  [...renderToStaticMarkup(createElement(Glossed, null, say)).matchAll(/data-term="(.+?)"/g)].map(([, id]) => id);

it("explains each marked term of a sentence once", () => {
  const say = (mark) => `The ${mark("gate")} refused: a is ${mark("stale")}, and b is ${mark("stale")}.`;
  expect(termsIn(say)).toEqual(["gate", "stale"]);
});

it.each(["stale", "unknown", "\0owner\0"])("does not take the value %j for a term", (value) => {
  expect(termsIn((mark) => describeInvalidation({ kind: "contradicted", key: "contract", value }, mark))).toEqual([]);
});

it("explains a status beside a key of the same name", () => {
  const say = (mark) => describeInvalidation({ kind: "lost", key: "stale", status: "stale" }, mark);
  expect(renderToStaticMarkup(createElement(Glossed, null, say))).toMatch(/^stale went <span[^>]*>stale<\/span>$/);
});
