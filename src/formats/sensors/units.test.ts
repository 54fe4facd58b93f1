import { expect, test } from "vitest";
import { lines, readSensors } from "./sensors.testkit";

const valuesOf = ({ events }) => events.map(({ value }) => value);
const column = (...cells) => lines("time;reading", ...cells.map((cell, hour) => `2024-03-13 0${hour}:00;${cell}`));

test.each([
  [
    ["21 °C", "21,5°C", "−3\u00a0℃", "20"],
    [21, 21.5, -3, 20],
  ],
  [
    ["45%", "46 %"],
    [45, 46],
  ],
  [
    ["12 µg/m³", "1.5 μg/m3"],
    [12, 1.5],
  ],
  [
    ["1A", "2A"],
    ["1A", "2A"],
  ],
  [
    ["2nd", "5G"],
    ["2nd", "5G"],
  ],
])("%j is read as %j", async (cells, values) => {
  expect(valuesOf(await readSensors(column(...cells)))).toEqual(values);
});

test("each sensor of a long file has its own unit", async () => {
  const { story } = await readSensors(
    lines("when,what,how", "2024-03-13 08:00,air,21 °C", "2024-03-13 08:00,damp,45%", "2024-03-13 09:00,air,22 °C"),
  );
  expect(story.join()).toMatch(/air\S*=21.*damp\S*=45.*air\S*=22/);
});

test("a value in another unit is skipped and named", async () => {
  const read = await readSensors(column("900 W", "1.2 kW", "800 W"));
  expect(valuesOf(read)).toEqual([900, 800]);
  expect(read.notes["other-unit"]).toContain('line 3: "1.2 kW"');
});

test("a unit does not settle an open decimal mark", async () => {
  expect((await readSensors(column("1.013 hPa"))).refusal).toContain("point (1.013) or --decimal comma (1013)");
});
