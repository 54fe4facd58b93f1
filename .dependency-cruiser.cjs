/** Top to bottom: a folder imports only from those before it. */
const PURE = [
  "model",
  "formats",
  "world",
  "session",
  "planner",
  "guard",
  "context",
  "simulation",
  "analysis",
  "library",
];
const BROWSER = ["store", "workers", "app", "ui"];
const LAYERS = [...PURE, ...BROWSER, "node", "cli"];
const anyOf = (folders) => `^src/(${folders.join("|")})/`;
const TESTS = "\\.(test|testkit)\\.tsx?$";

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((folder, index) => ({
      name: "upward-import",
      comment: "A folder imports only from those above it.",
      severity: "error",
      from: { path: `^src/${folder}/` },
      to: { path: anyOf(LAYERS.slice(index + 1)) },
    })),
    {
      name: "browser-code-in-command",
      comment: "The command runs without a browser.",
      severity: "error",
      from: { path: anyOf(["node", "cli"]) },
      to: { path: anyOf(BROWSER) },
    },
    {
      name: "node-outside-command",
      comment: "Everything but node/ and the command runs in the browser.",
      severity: "error",
      from: { path: anyOf([...PURE, ...BROWSER]) },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "page-library-in-engine",
      comment: "The page, the workers and the command run the same engine.",
      severity: "error",
      from: { path: anyOf(PURE) },
      to: { path: "node_modules/(react|react-dom|dexie|zustand|comlink|radix-ui|@xyflow|@xstate/react)/" },
    },
    {
      name: "cycle",
      comment: "Files in a cycle cannot be read or tested apart.",
      severity: "error",
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    exclude: TESTS,
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
