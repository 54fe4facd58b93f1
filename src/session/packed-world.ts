// A world as it is kept between seeks. Its facts are one typed array, which is far quicker to make and to store than objects.
import type { FactSpec } from "../model";
import { cloneWorld, type Report, type World } from "../world";
import { Numbering } from "./numbering";
import { bytesIn, type Page } from "./pages";

export interface PackedWorld {
  /** With no facts. */
  rest: World;
  keys: string[];
  /** The distinct specs, sources, values and so on, which `facts` refers to by their index. */
  parts: unknown[];
  /** For each key: its spec and posterior, how many reports it has, whether it has an anchor, and then those. */
  facts: Float64Array;
}

const NO_FACTS: World["facts"] = new Map();
/** In place of an index: undefined; a number, which follows. */
const [ABSENT, INLINE] = [-1, -2];
const BYTES_PER_KEY = 8;

function packPart(into: number[], parts: Numbering<unknown>, part: unknown): void {
  if (typeof part === "number") into.push(INLINE, part);
  else into.push(part === undefined ? ABSENT : parts.numberOf(part));
}

function packReport(into: number[], parts: Numbering<unknown>, report: Report): void {
  into.push(parts.numberOf(report.kind), parts.numberOf(report.source), report.at, report.seq);
  packPart(into, parts, report.value);
  into.push(report.confidence);
  packPart(into, parts, report.likelihood);
  packPart(into, parts, report.validForMs);
}

/** Shares nothing with `world` that the reducer changes. */
export function packWorld(world: World): Page {
  const [numbers, parts] = [[] as number[], new Numbering<unknown>()];
  let size = 0;
  for (const [key, { spec, reports, anchor, posterior }] of world.facts) {
    size += BYTES_PER_KEY + key.length;
    numbers.push(parts.numberOf(spec), posterior?.length ?? ABSENT);
    if (posterior) for (const weight of posterior) numbers.push(weight);
    numbers.push(reports.length, anchor ? 1 : 0);
    if (anchor) packReport(numbers, parts, anchor);
    for (const report of reports) packReport(numbers, parts, report);
  }
  const [rest, facts] = [cloneWorld({ ...world, facts: NO_FACTS }), new Float64Array(numbers)];
  return {
    value: { rest, keys: [...world.facts.keys()], parts: parts.items, facts } satisfies PackedWorld,
    size: size + bytesIn([rest, parts.items, facts]),
  };
}

/** Whether a page from the store has the shape of the world at `position`. */
export function isPackedWorld(page: unknown, position: number): boolean {
  const { rest, keys, parts, facts } = (page ?? {}) as Partial<PackedWorld>;
  return rest?.position === position && Array.isArray(keys) && Array.isArray(parts) && ArrayBuffer.isView(facts);
}

/** The caller owns the result. */
export function unpackWorld({ rest, keys, parts, facts }: PackedWorld): World {
  const world = cloneWorld(rest);
  let index = 0;
  const next = (): number => facts[index++] as number;
  const nextPart = <Part>(): Part => {
    const number = next();
    return (number === ABSENT ? undefined : number === INLINE ? next() : parts[number]) as Part;
  };
  const nextReport = (): Report => ({
    kind: nextPart(),
    source: nextPart(),
    at: next(),
    seq: next(),
    value: nextPart(),
    confidence: next(),
    likelihood: nextPart(),
    validForMs: nextPart(),
  });
  for (const key of keys) {
    const [spec, weightCount] = [nextPart<FactSpec>(), next()];
    const posterior = weightCount === ABSENT ? undefined : Array.from({ length: weightCount }, next);
    const reports = new Array<Report>(next());
    const anchor = next() ? nextReport() : undefined;
    for (let each = 0; each < reports.length; each++) reports[each] = nextReport();
    world.facts.set(key, { spec, reports, anchor, posterior });
  }
  return world;
}
