// Finding the reachable actions against trying every combination, for a robot that carries parcels through a grid of rooms.
import { readProject } from "../../src/formats";
import { actionCountOf, actionsOf, type Project } from "../../src/model";
import { poseProblem } from "../../src/planner/problem";
import { check, initialWorld } from "../../src/world";
import { measure, median, RUNS, timed } from "./planner-runs";

const GRID_SIDES = [4, 8, 16];

/** Three parcels wait in one corner's row for the opposite one. The battery lasts a little over one crossing. */
function gridOfRooms(side: number): Project {
  const name = (x: number, y: number): string => `r${x}-${y}`;
  const cells = Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)] as const);
  const links = cells.flatMap(([x, y]) =>
    [name(x + 1, y), name(x, y + 1)]
      .filter((_, axis) => (axis === 0 ? x : y) < side - 1)
      .flatMap((to) => [`${name(x, y)}:${to}`, `${to}:${name(x, y)}`]),
  );
  const parcels = ["book", "lamp", "soap"];
  const full = 3 * side;
  const world = {
    version: 2,
    objects: { room: cells.map(([x, y]) => name(x, y)), parcel: parcels },
    facts: {
      at: { values: "room", initial: name(0, 0), fusion: "latest" },
      battery: { type: "number", initial: side },
    },
    initial: [
      ...links.map((link) => `link:${link}`),
      ...parcels.flatMap((parcel, at) => [`in:${parcel}:${name(at + 1, 0)}`, `wanted:${parcel}:${name(at, side - 1)}`]),
    ],
    goal: ["delivered:{parcel}"],
    skills: [
      {
        name: "go",
        for: { from: "room", to: "room" },
        cost: 1,
        preconditions: ["at == {from}", "link:{from}:{to}", "battery >= 1"],
        postconditions: ["at = {to}", "battery -= 1"],
      },
      {
        name: "pick",
        for: { p: "parcel", r: "room" },
        preconditions: ["at == {r}", "in:{p}:{r}"],
        postconditions: ["NOT in:{p}:{r}", "holding:{p}"],
      },
      {
        name: "give",
        for: { p: "parcel", r: "room" },
        preconditions: ["at == {r}", "holding:{p}", "wanted:{p}:{r}"],
        postconditions: ["NOT holding:{p}", "delivered:{p}"],
      },
      {
        name: "charge",
        idempotent: true,
        preconditions: [`at == ${name(1, 1)}`],
        postconditions: [`battery = ${full}`],
      },
    ],
  };
  return readProject([{ path: "world.json", bytes: new TextEncoder().encode(JSON.stringify(world)) }]);
}

const gridRows = GRID_SIDES.map((side) => {
  const project = gridOfRooms(side);
  const world = initialWorld(project, 0);
  const skills = [...project.skills.values()];
  const { ms, optimal } = measure(project);
  const joins = Array.from({ length: RUNS }, () =>
    timed(() => poseProblem(project, world, project.goal, "cost").actions.length),
  );
  const joinMs = median(joins.map((run) => run.ms));
  const everyMs = timed(() =>
    skills.flatMap((skill) => [...actionsOf(skill)]).filter((action) => check(project, world, action).allowed),
  ).ms;
  if (!optimal) process.exitCode = 1;
  return {
    rooms: side * side,
    combinations: skills.reduce((sum, skill) => sum + actionCountOf(skill), 0),
    reachable: joins[0]?.result,
    "joins ms": Number(joinMs.toFixed(1)),
    "every combination ms": Number(everyMs.toFixed(1)),
    "times faster": Number((everyMs / joinMs).toFixed(1)),
    "whole plan ms": Number(ms.toFixed(1)),
    "proved optimal": optimal,
  };
});

console.log("Objects: finding the reachable actions, against asking the gate once about each combination.");
console.table(gridRows);
