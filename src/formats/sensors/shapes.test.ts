import { expect, test } from "vitest";
import { previewSensorLog } from "./preview";
import { lines, readSensors } from "./sensors.testkit";

const storyOf = async (...rows: string[]) => (await readSensors(lines(...rows))).story;

test("a wide file gives a fact for each column, and an empty cell says nothing", async () => {
  const read = await readSensors(
    lines("time,Temperature (°C),door,mode", "2024-03-13 08:00,20.5,on,eco", "2024-03-13 08:01,,off,"),
  );
  expect(read.story).toEqual([
    "2024-03-13T08:00 Temperature_°C=20.5",
    "2024-03-13T08:00 door=true",
    '2024-03-13T08:00 mode="eco"',
    "2024-03-13T08:01 door=false",
  ]);
  expect(read.table).toEqual({ rows: 2, keys: ["Temperature_°C", "door", "mode"] });
  expect(read.events.map(({ raw }) => raw?.line)).toEqual([2, 2, 2, 3]);
});

test("a long file gives a fact for each sensor, and leaves out its units", async () => {
  expect(await storyOf("sensor,value,unit,timestamp", "hall,20.5,C,1710316800", "door,open,,1710316860000")).toEqual([
    "2024-03-13T08:00 hall=20.5",
    '2024-03-13T08:01 door="open"',
  ]);
});

test("a row about one device gives a fact for each device and column", async () => {
  expect(await storyOf("time,device,temp,rh", "2024-03-13 08:00,a,20,40", "2024-03-13 08:00,b,21,")).toEqual([
    "2024-03-13T08:00 a.temp=20",
    "2024-03-13T08:00 a.rh=40",
    "2024-03-13T08:00 b.temp=21",
  ]);
});

test("Home Assistant's rows are sorted, may be ragged, and an unavailable sensor has no value", async () => {
  const read = await readSensors(
    lines(
      "entity_id,state,last_changed,current_temperature,hvac_action",
      "binary_sensor.door,off,2024-03-13T08:00:00.000Z",
      "binary_sensor.door,unavailable,2024-03-13T08:04:00.000Z",
      "climate.hall,heat,2024-03-13T08:01:00.000Z,19.5,heating",
      "climate.hall,off,2024-03-13T08:05:00.000Z,21,idle",
      'sensor.note,"out, back soon",2024-03-13T08:02:00.000Z',
      "sensor.power,unknown,2024-03-13T08:03:00.000Z",
      "sensor.power,1.234,2024-03-13T08:06:00.000Z",
    ),
  );
  expect(read.story).toEqual([
    "2024-03-13T08:00 binary_sensor.door=false",
    '2024-03-13T08:01 climate.hall="heat"',
    "2024-03-13T08:01 climate.hall.current_temperature=19.5",
    '2024-03-13T08:01 climate.hall.hvac_action="heating"',
    '2024-03-13T08:02 sensor.note="out, back soon"',
    "2024-03-13T08:03 sensor.power=?",
    "2024-03-13T08:04 binary_sensor.door=?",
    '2024-03-13T08:05 climate.hall="off"',
    "2024-03-13T08:05 climate.hall.current_temperature=21",
    '2024-03-13T08:05 climate.hall.hvac_action="idle"',
    "2024-03-13T08:06 sensor.power=1.234",
  ]);
  expect(read.notes).toEqual({});
});

test("a row number that the header does not name shifts no column", async () => {
  expect(
    await storyOf('"date","CO2","Occupancy"', '"1","2024-03-13 08:00:00",700.5,1', '"2","2024-03-13 08:01:00",701,0'),
  ).toEqual([
    "2024-03-13T08:00 CO2=700.5",
    "2024-03-13T08:00 Occupancy=1",
    "2024-03-13T08:01 CO2=701",
    "2024-03-13T08:01 Occupancy=0",
  ]);
});

test("a date and a time of day may have a column each", async () => {
  expect(await storyOf("Date,Time,S1_Temp", "2024/03/13,08:00:30,24.9")).toEqual(["2024-03-13T08:00:30 S1_Temp=24.9"]);
});

test("a log with spaces and no header keeps its sensors, and leaves out its activity labels", async () => {
  expect(
    await storyOf(
      "2024-03-13 08:00:00.000000 M003 ON Sleeping begin",
      "2024-03-13 08:01:00\tT002\t21.5",
      "2024-03-13 08:02:00.000000  M003  OFF",
    ),
  ).toEqual(["2024-03-13T08:00 M003=true", "2024-03-13T08:01 T002=21.5", "2024-03-13T08:02 M003=false"]);
});

test("columns whose names give one key stay apart", async () => {
  const read = await readSensors(lines("time,a b,a=b,", "2024-03-13 08:00,1,2,"));
  expect(read.table?.keys).toEqual(["a_b", "a_b_2"]);
});

test("a declared type wins over the one that the values suggest", async () => {
  const read = await readSensors(lines("time,seen", "2024-03-13 08:00,1"), {}, () => "boolean");
  expect(read.story).toEqual(["2024-03-13T08:00 seen=true"]);
});

test("each kind of damage is named with its line, and the other rows are kept", async () => {
  const read = await readSensors(
    `${lines(
      "time,a,b",
      "2024-03-13 08:00,1,2",
      "2024-02-30 08:01,1,2",
      "2024-03-13 08:02,1,2,3",
      "2024-03-13 08:03,ERR,4",
      '2024-03-13 08:04,"5,6',
      "2024-03-13 08:05,7,8",
    )}2024-03-13 08:06,9`,
  );
  expect(read.events.map(({ raw }) => raw?.line)).toEqual([2, 2, 5, 7, 7]);
  expect(read.notes["bad-time"]).toContain("line 3: 2024-02-30 08:01");
  expect(read.notes["bad-row"]).toContain("lines 4, 6");
  expect(read.notes["bad-value"]).toContain('line 5: "ERR" for a');
  expect(read.notes["unfinished-line"]).toContain("line 8");
});

test("a table without times, or without readings, is refused", async () => {
  expect((await readSensors(lines("name,age", "Ada,36"))).refusal).toContain("a column of dates or times");
  expect((await readSensors(lines("time,a", "2024-03-13 08:00,"))).refusal).toContain(
    "no readings: no column holds values",
  );
  expect((await readSensors(lines("entity_id,state,last_changed"))).refusal).toContain("no readings: no row has");
});

test("a long file reports progress before its first event, so that it can be given up", async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => `${1710316800 + row},${row}`);
  const { batches, events } = await readSensors(lines("time,a", rows.join("\n")));
  const progress = batches.map((batch) => batch.progress);
  expect(batches[0]?.events).toEqual([]);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(events).toHaveLength(20_000);
});

test("the preview gives each series its own count and interval, whatever the order of the rows", () => {
  const text = lines("time,a,b", ...[3, 0, 6, 1, 2, 5, 4].map((m) => `2024-03-13 08:0${m},1,${m % 3 ? "n/a" : 2}`));
  const read = previewSensorLog({ path: "log.csv", bytes: new TextEncoder().encode(text) }, {});
  if (!read.ok) throw new Error(read.problem);
  expect([...read.value.rhythms.values()]).toEqual([
    { count: 7, intervalMs: 60_000 },
    { count: 3, intervalMs: 180_000 },
  ]);
  expect(read.value.rows.map(({ line }) => line)).toEqual([3, 5, 6, 2, 8, 7, 4]);
});
