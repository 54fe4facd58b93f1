import { expect, test } from "vitest";
import { lines, readSensors } from "./sensors.testkit";

const keysOf = async (...rows) => (await readSensors(lines(...rows))).table?.keys;
const at = (minute) => new Date(Date.UTC(2025, 3, 13, 8, minute)).toISOString();

test.each([
  "2025年4月13日 13:05",
  "2025年04月13日13時05分",
  "2025年4月13日 星期日 下午1:05",
  "2025/4/13 下午 01:05:00",
  "2025/4/13 1:05 午後",
  "2025/04/13(日) 13:05",
  "令和7年4月13日 午後1時5分",
  "２０２５／４／１３　１３：０５",
  "2025. 4. 13. 오후 1:05:00",
])("%s is five past one", async (time) => {
  expect((await readSensors(lines("日時,温度", `${time},21`))).story).toEqual(["2025-04-13T13:05 温度=21"]);
});

test("twelve in the morning is midnight, in a column of its own too", async () => {
  const { story } = await readSensors(
    lines("日期,時間,a", "2025年4月13日,上午 12:10:00,1", "2025年4月13日,下午 12:10:00,2"),
  );
  expect(story).toEqual(["2025-04-13T00:10 a=1", "2025-04-13T12:10 a=2"]);
});

test.each([
  ["take turns", [0, 1, 2, 3], "abab"],
  ["report together", [0, 0, 1, 1], "abba"],
  ["come one after the other", [0, 5, 1, 6], "aabb"],
])("names that %s are devices", async (_, minutes, names) => {
  const rows = minutes.map((minute, row) => `${at(minute)},${names[row]},2${row},40`);
  expect(await keysOf("time,Ort,t,rh", ...rows)).toEqual(["a.rh", "a.t", "b.rh", "b.t"]);
});

test.each([
  ["x", ["dry", "dry", "wet", "wet"]],
  ["x", ["open", "closed", "open", "closed"]],
  ["mode", ["eco", "boost", "eco", "boost"]],
])("%s with %j is a state", async (name, words) => {
  expect(await keysOf(`time,a,${name}`, ...words.map((word, row) => `${at(row)},2${row},${word}`))).toEqual([
    "a",
    name,
  ]);
});

test("a second device is found far down a file that is sorted by device", async () => {
  const rows = ["a", "b"].flatMap((name) => Array.from({ length: 300 }, (_, row) => `${at(row)},${name},20,40`));
  expect(await keysOf("time,Ort,x,y", ...rows)).toEqual(["a.x", "a.y", "b.x", "b.y"]);
});

const influx = (...rows) => [
  "#group,false,false,true,true,false,false,true,true,true",
  "#datatype,string,long,dateTime:RFC3339,dateTime:RFC3339,dateTime:RFC3339,double,string,string,string",
  ",result,table,_start,_stop,_time,_value,_field,_measurement,host",
  ...rows.map(([table, rest]) => `,_result,${table},${at(0)},${at(59)},${at(5)},${rest}`),
  "",
];

test("InfluxDB's fields are read at their time, under the tags that tell them apart", async () => {
  const { story, notes } = await readSensors(lines(...influx([0, "1.5,t,air,a"]), ...influx([1, "true,fan,air,a"])));
  expect([story, notes]).toEqual([["2025-04-13T08:05 t=1.5", "2025-04-13T08:05 fan=true"], {}]);
  expect(await keysOf(...influx([0, "1,t,air,a"], [1, "2,t,air,b"]))).toEqual(["a.t", "b.t"]);
  expect(await keysOf(",result,table,_time,_measurement,x,y", `,,0,${at(1)},air,1,2`)).toEqual(["x", "y"]);
});

test("Home Assistant's energy download has a column for each time", async () => {
  const { story } = await readSensors(
    lines(`entity_id,type,unit,${at(0)},${at(1)}`, "sensor.a,grid,kWh,1.5,", ",total,kWh,,2"),
  );
  expect(story).toEqual(["2025-04-13T08:00 sensor.a=1.5", "2025-04-13T08:01 total=2"]);
});

test("a thermostat's attributes are series", async () => {
  const rows = ["entity_id,state,last_changed,temperature", `climate.a,heat,${at(0)},21`, `sensor.b,1,${at(0)}`];
  expect(await keysOf(...rows)).toEqual(["climate.a", "climate.a.temperature", "sensor.b"]);
});

test("comments above the header are no header, however many", async () => {
  const comments = Array.from({ length: 250 }, () => "# time, place, maker, model");
  expect(await keysOf(...comments, "time,a", `${at(0)},1`)).toEqual(["a"]);
  expect(await keysOf("# made here", "# time,a", `${at(0)},1`)).toEqual(["a"]);
});

test("a header may be longer than the start by which a file is known", async () => {
  const columns = Array.from({ length: 3000 }, (_, column) => column);
  const names = columns.map((column) => `house.first_floor.sensor_${column}`);
  expect(await keysOf("A title", `${names},time`, `${columns},${at(0)}`)).toHaveLength(3000);
  const { events } = await readSensors(lines(`entity_id,type,unit,${columns.map(at)}`, `sensor.a,grid,kWh,${columns}`));
  expect(events).toHaveLength(3000);
});
