import { expect, test } from "vitest";
import { auditTestSchema } from "./audit-test/test-file";
import { lessonSchema } from "./lesson/lesson-file";
import { worldSchema } from "./project/world-file";
import { scenarioSchema } from "./scenario/scenario-file";
import { eventSchema } from "./session/event";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

// After changing a format: npx vitest run src/formats/schemas --update
test.each([
  ["world", worldSchema],
  ["scenario", scenarioSchema],
  ["lesson", lessonSchema],
  ["findings", auditTestSchema],
  ["event", eventSchema],
])("the published %s schema is what its reader describes", async (name, schema) => {
  const text = `${JSON.stringify({ $schema: DIALECT, ...schema() }, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(`../../public/schemas/${name}.schema.json`);
});
