// A world as it is kept between seeks. Its facts are one flat list, which is far quicker to make and to store than objects.
import type { FactSpec } from "../model";
import { cloneWorld, type FactRecord, type Report, type World } from "../world";
import { bytesIn, type Page } from "./pages";

export interface PackedWorld {
  /** With no facts. */
  rest: World;
  /** For each fact: its key, spec and posterior, how many reports it has, whether it has an anchor, and then those. */
  facts: unknown[];
}

const BYTES_PER_ITEM = 12;
const NO_FACTS: World["facts"] = new Map();

/** Gives the length of the report's text. */
function packReport(into: unknown[], report: Report): number {
  const { kind, source, at, seq, value, confidence, likelihood, validForMs } = report;
  into.push(kind, source, at, seq, value, confidence, likelihood, validForMs);
  return source.length + (typeof value === "string" ? value.length : 0);
}

/** Shares nothing with `world` that the reducer changes. */
export function packWorld(world: World): Page {
  const facts: unknown[] = [];
  const specs = new Set<FactSpec>();
  let texts = 0;
  for (const [key, { spec, reports, anchor, posterior }] of world.facts) {
    facts.push(key, spec, posterior?.slice(), reports.length, anchor !== undefined);
    specs.add(spec);
    texts += key.length + (anchor ? packReport(facts, anchor) : 0);
    for (const report of reports) texts += packReport(facts, report);
  }
  const rest = cloneWorld({ ...world, facts: NO_FACTS });
  return {
    value: { rest, facts } satisfies PackedWorld,
    size: bytesIn([rest, specs]) + facts.length * BYTES_PER_ITEM + texts,
  };
}

/** The caller owns the result. */
export function unpackWorld({ rest, facts }: PackedWorld): World {
  const world = cloneWorld(rest);
  let index = 0;
  const next = <Item>(): Item => facts[index++] as Item;
  const nextReport = (): Report => ({
    kind: next(),
    source: next(),
    at: next(),
    seq: next(),
    value: next(),
    confidence: next(),
    likelihood: next(),
    validForMs: next(),
  });
  while (index < facts.length) {
    const [key, spec, posterior] = [next<string>(), next<FactSpec>(), next<FactRecord["posterior"]>()];
    const reports = new Array<Report>(next<number>());
    const anchor = next<boolean>() ? nextReport() : undefined;
    for (let each = 0; each < reports.length; each++) reports[each] = nextReport();
    world.facts.set(key, { spec, reports, anchor, posterior: posterior?.slice() });
  }
  return world;
}
