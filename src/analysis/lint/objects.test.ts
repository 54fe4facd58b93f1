import { expect, it } from "vitest";
import { edited, filesOf, lint } from "../analysis.testkit";

const HOME = `objects:
  room: [hall, study]
  parcel: [book, boot]
facts:
  robot.at: { values: room, initial: hall }
  "at:{parcel}": { values: [hall, study, robot], valid_for: 1h, owners: [look, pick, give] }
initial: [hand.free, "link:hall:study", "link:study:hall", "length:{room}:{room} = 1", "wanted:{parcel}:study"]
goal: ["delivered:{parcel}"]
skills:
  - name: go
    for: { from: room, to: room }
    cost: { of: 'fact("length:*:*", args.from, args.to)' }
    preconditions: ["robot.at == {from}", "link:{from}:{to}"]
    postconditions: ["robot.at = {to}"]
  - { name: look, for: { p: parcel }, observes: ["at:{p}"] }
  - name: pick
    for: { p: parcel, r: room }
    preconditions: ["robot.at == {r}", "at:{p} == {r}", hand.free, "NOT delivered:{p}"]
    postconditions: ["at:{p} = robot", NOT hand.free]
  - name: give
    for: { p: parcel, r: room }
    preconditions: ["robot.at == {r}", "at:{p} == robot", "wanted:{p}:{r}"]
    postconditions: ["at:{p} = {r}", "delivered:{p}", hand.free]
`;
const filesWith = (from = "", to = "") => filesOf({ "world.yaml": HOME.replace(from, to) });
const summary = (files) => lint(files).map(({ line, severity, code }) => `${line} ${severity} ${code}`);

it("finds nothing in a sound home", () => expect(lint(filesWith())).toEqual([]));

it.each([
  ["at:{p} == robot", "at:{p} == robbot", "22 error bad-value"],
  ["look, pick, give", "pick, give", "15 warning refused-reading"],
  ["look, pick, give", "look, give", "19 error not-owner"],
  ["link:study:hall", "link:studdy:hall", "7 warning unknown-object"],
])("finds and repairs %s as %s", (from, to, finding) => {
  const files = filesWith(from, to);
  expect(summary(files)).toEqual([finding]);
  expect(lint(edited(files, lint(files)[0].repair.edits))).toEqual([]);
});

it.each([
  ["robot.at == {r}", "robot.at == {p}", "18 error bad-value"],
  ["wanted:{parcel}:study", "wanted:book:study", "8 error unreachable-goal"],
  ['goal: ["delivered', 'goal: ["posted', "8 error unreachable-goal"],
  ['fact("length', 'fact("lenght', "12 warning no-producer"],
  [
    "skills:\n",
    'skills:\n  - { name: jump, for: { to: [hall, roof] }, postconditions: ["robot.at = {to}"] }\n',
    "10 warning bad-value",
  ],
])("finds %s as %s, once", (from, to, finding) => expect(summary(filesWith(from, to))).toEqual([finding]));
