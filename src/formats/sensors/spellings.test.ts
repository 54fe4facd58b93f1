import fc from "fast-check";
import { expect, test } from "vitest";
import { previewSensorLog } from "./preview";
import { lines, readSensors } from "./sensors.testkit";
import { readCalendarTime } from "./times";

const CLEAN = lines("time,Tür,lux", "2024-03-13 08:00,20.5,1234.5", "2024-03-13 20:30,-3,7");
const STORY = [
  "2024-03-13T08:00 Tür=20.5",
  "2024-03-13T08:00 lux=1234.5",
  "2024-03-13T20:30 Tür=-3",
  "2024-03-13T20:30 lux=7",
];
const GERMAN = CLEAN.replaceAll(",", ";").replaceAll(".", ",");
const withTimes = (first: string, second: string) =>
  CLEAN.replace("2024-03-13 08:00", first).replace("2024-03-13 20:30", second);

test.each<[string, string | Uint8Array]>([
  ["semicolons and decimal commas", GERMAN],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["quoted decimal commas", CLEAN.replace(/\d+\.5/g, (number) => `"${number.replace(".", ",")}"`)],
  ["thousands commas", CLEAN.replace("1234.5", '"1,234.5"')],
  ["thousands points", GERMAN.replace("1234", "1.234")],
  ["thousands spaces", GERMAN.replace("1234", "1\u202f234")],
  ["a title", `Hall logger,,\nExported,2024-04-01,\n,,\n${CLEAN}`],
  ["a stated separator", `sep=;\n${GERMAN}`],
  ["a repeated header", CLEAN.replace("5\n2024", "5\ntime,Tür,lux\n2024")],
  ["a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
  ["the day first", withTimes("13.03.2024 08:00", "13.03.2024 20:30")],
  ["the month first", withTimes("3/13/2024 8:00 AM", "3/13/2024 8:30 PM")],
  ["month names", withTimes("13-Mar-24 08:00", '"March 13, 2024 8:30 pm"')],
  ["offsets", withTimes("2024-03-13T09:00:00+01:00", "2024-03-13T15:30:00-0500")],
  ["nanoseconds", withTimes("1710316800000000000", "1710361800000000000")],
])("a file saved with %s reads like a clean one", async (_, content) => {
  expect((await readSensors(content)).story).toEqual(STORY);
});

test("an open date order is refused with both meanings, until it is given", async () => {
  const text = lines("time,a", "03/04/2024 08:00,1");
  expect((await readSensors(text)).refusal).toBe(
    'line 2: the file does not show how to read "03/04/2024 08:00". Give --date-order dmy (2024-04-03) or --date-order mdy (2024-03-04)',
  );
  expect((await readSensors(text, { dateOrder: "mdy" })).story).toEqual(["2024-03-04T08:00 a=1"]);
  expect((await readSensors(`${text}13/04/2024 08:00,2\n`)).story[0]).toBe("2024-04-03T08:00 a=1");
});

test("an open decimal mark is refused, until it is given or another number shows it", async () => {
  const text = lines("time;a", "2024-03-13 08:00;1,234");
  expect((await readSensors(text)).refusal).toContain("--decimal point (1234) or --decimal comma (1.234)");
  expect((await readSensors(text, { decimal: "point" })).story).toEqual(["2024-03-13T08:00 a=1234"]);
  expect((await readSensors(`${text}2024-03-13 08:01;0,5\n`)).story[0]).toBe("2024-03-13T08:00 a=1.234");
});

test("a spreadsheet's serial dates need their unit", async () => {
  const text = withTimes("45364.333333", "45364.854167");
  expect((await readSensors(text)).refusal).toContain("--time-unit days (2024-03-13 08:00:00)");
  expect((await readSensors(text, { timeUnit: "days" })).story).toEqual(STORY);
});

test("a negative number after a tab is not the time's offset", async () => {
  expect((await readSensors(lines("time\ta", "2024-03-13 08:00\t-6,5"))).story).toEqual(["2024-03-13T08:00 a=-6.5"]);
});

test("times without a zone are UTC, with a note, unless a zone is given", async () => {
  expect((await readSensors(CLEAN)).notes).toHaveProperty("no-zone");
  const read = await readSensors(CLEAN, { zone: "Europe/Oslo" });
  expect([read.story[0], read.notes]).toEqual(["2024-03-13T07:00 Tür=20.5", {}]);
  expect((await readSensors(CLEAN, { zone: "Oslo" })).refusal).toContain('"Oslo" is not a time zone');
});

const AUTUMN = ["01:45", "02:15", "02:45", "02:15", "02:45", "03:15"].map((time, row) => `2024-10-27 ${time},${row}`);

test.each([
  ["oldest", AUTUMN],
  ["newest", AUTUMN.toReversed()],
])("the hour that the clocks repeat keeps its order with the %s row first", async (_, rows) => {
  const { story } = await readSensors(lines("time,a", ...rows), { zone: "Europe/Oslo" });
  expect(story.map((told) => told.slice(11))).toEqual([
    "23:45 a=0",
    "00:15 a=1",
    "00:45 a=2",
    "01:15 a=3",
    "01:45 a=4",
    "02:15 a=5",
  ]);
});

test("a plain ISO time reads as it does with its offset written out", () => {
  const digits = (least: number, most: number) => fc.integer({ min: least, max: most }).map(two);
  const parts = fc.tuple(digits(0, 13), digits(0, 32), digits(0, 25), digits(0, 61), fc.constantFrom("", ".025"));
  const property = fc.property(parts, ([month, day, hour, sixtieth, fraction]) => {
    const text = `2023-${month}-${day}T${hour}:${sixtieth}:${sixtieth}${fraction}`;
    expect(readCalendarTime(`${text}Z`, "ymd")).toEqual(readCalendarTime(`${text}+00:00`, "ymd"));
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

const two = (number: number) => String(number).padStart(2, "0");

test("any table, in any spelling, is read exactly or asked about", async () => {
  const table = fc.record({
    rows: fc.uniqueArray(fc.tuple(fc.nat(500_000), fc.integer({ min: -9_999_999, max: 9_999_999 })), {
      minLength: 1,
      selector: ([minute]) => minute,
    }),
    scale: fc.constantFrom(1, 10, 1000),
    separator: fc.constantFrom(";", "\t", "|"),
    dateOrder: fc.constantFrom("dmy", "mdy"),
    decimal: fc.constantFrom("point", "comma"),
    useGrouping: fc.boolean(),
  });
  const property = fc.asyncProperty(table, async ({ rows, scale, separator, dateOrder, decimal, useGrouping }) => {
    const numbers = new Intl.NumberFormat(decimal === "point" ? "en" : "de", { useGrouping });
    const readings = rows.map(([minute, units]) => ({ at: Date.UTC(2024, 0, 1, 0, minute), value: units / scale }));
    const written = readings.map(({ at, value }) => {
      const time = new Date(at);
      const date = [two(time.getUTCDate()), two(time.getUTCMonth() + 1)];
      if (dateOrder === "mdy") date.reverse();
      return `${date.join("/")}/2024 ${time.toISOString().slice(11, 16)}${separator}${numbers.format(value)}`;
    });
    const text = lines(`time${separator}a`, ...written);
    const unaided = await readSensors(text);
    if (unaided.refusal) expect(unaided.refusal).toMatch(/^line \d+: .* Give --/);
    const { events } = unaided.refusal ? await readSensors(text, { dateOrder, decimal }) : unaided;
    expect(events).toMatchObject(readings.sort((a, b) => a.at - b.at));
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

test("a damaged file never throws, and gives its events in order", async () => {
  const scrap = fc.constantFrom(
    ...'" , ; \t \n \r \0 / : - . 0 99 e999 \ufeff é time value sensor'.split(" "),
    " ",
    "",
  );
  const damage = fc.array(fc.tuple(fc.nat(120), fc.nat(6), scrap), { maxLength: 6 });
  const long = lines("entity_id,state,last_changed", "a,on,2024-03-13T08:00:00Z", "b,1.5,2024-03-13T07:00:00Z");
  const property = fc.asyncProperty(fc.constantFrom(CLEAN, GERMAN, long), damage, async (clean, cuts) => {
    const text = cuts.reduce((all, [at, gone, put]) => all.slice(0, at) + put + all.slice(at + gone), clean);
    const { events, table } = await readSensors(text);
    const times = events.map(({ at }) => at ?? Number.NaN);
    expect(times).toEqual(times.filter(Number.isFinite).sort((a, b) => a - b));
    const preview = previewSensorLog({ path: "log.csv", bytes: new TextEncoder().encode(text) }, {});
    if (table) expect(preview).toMatchObject({ ok: true, value: { rowCount: table.rows, ambiguities: [] } });
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
