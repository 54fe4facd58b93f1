import { expect, test } from "vitest";
import { describeError, notify, useNotices } from "./notices";

test.each([
  "Failed to fetch dynamically imported module: assets/ShareDialog.js",
  "error loading dynamically imported module",
  "Importing a module script failed.",
  "Unable to preload CSS for assets/share.css",
])("a part that fails to load offers a reload: %s", (message) => {
  notify("error", describeError(new TypeError(message)));
  expect(useNotices.getState().notices.at(-1)).toMatchObject({
    text: expect.stringContaining("could not be loaded"),
    action: { label: "Reload" },
  });
});
