import { expect, test, vi } from "vitest";

const started = vi.hoisted(() => []);
const noting = vi.hoisted(() => (library, ...names) => ({
  ...library,
  ...Object.fromEntries(
    names.map((name) => [
      name,
      (...given) => {
        started.push(name);
        return library[name](...given);
      },
    ]),
  ),
}));
vi.mock("zustand", async (original) => noting(await original(), "create", "createStore"));
vi.mock("xstate", async (original) => noting(await original(), "createActor"));
vi.mock("../workers/one-at-a-time", async (original) => noting(await original(), "oneAtATime"));

const modules = import.meta.glob([
  "../{app,ui}/**/*.{ts,tsx}",
  "../workers/**/*-client.ts",
  "!**/*.{test,testkit,d}.ts",
  "!**/main.tsx",
]);
const sources = import.meta.glob(
  ["../{app,ui}/**/*.{ts,tsx}", "../workers/**/*-client.ts", "!**/*.{test,testkit,d}.ts"],
  { query: "?raw", import: "default", eager: true },
);

// There is no window, document or Worker here, so a module that reaches for one fails to load.
test("importing the page's modules makes no store, actor or queue, and touches no browser", async () => {
  expect(Object.keys(modules).length).toBeGreaterThan(300);
  for (const [path, load] of Object.entries(modules)) {
    await load();
    expect(started, path).toEqual([]);
  }
});

test("no module of the page has a variable of its own", () => {
  expect(Object.keys(sources).filter((path) => /^(export )?(let|var) /m.test(sources[path]))).toEqual([]);
});
