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

/** The most numbers that a fact takes besides its posterior and reports, and that a report takes. */
const MOST_NUMBERS = { fact: 4, report: 11 };

/** Writes a number, or the index of any other part, at `at`. Gives the place after it. */
function packPart(into: Float64Array, at: number, parts: Numbering<unknown>, part: unknown): number {
  if (typeof part !== "number") {
    into[at] = part === undefined ? ABSENT : parts.numberOf(part);
    return at + 1;
  }
  into[at] = INLINE;
  into[at + 1] = part;
  return at + 2;
}

function packReport(into: Float64Array, from: number, parts: Numbering<unknown>, report: Report): number {
  into[from] = parts.numberOf(report.kind);
  into[from + 1] = parts.numberOf(report.source);
  into[from + 2] = report.at;
  into[from + 3] = report.seq;
  const at = packPart(into, from + 4, parts, report.value);
  into[at] = report.confidence;
  return packPart(into, packPart(into, at + 1, parts, report.likelihood), parts, report.validForMs);
}

/** Shares nothing with `world` that the reducer changes. */
export function packWorld(world: World): Page {
  let room = 0;
  for (const { posterior, reports } of world.facts.values())
    room += MOST_NUMBERS.fact + (posterior?.length ?? 0) + (reports.length + 1) * MOST_NUMBERS.report;
  const [numbers, parts] = [new Float64Array(room), new Numbering<unknown>()];
  let at = 0;
  for (const { spec, reports, anchor, posterior } of world.facts.values()) {
    numbers[at++] = parts.numberOf(spec);
    numbers[at++] = posterior?.length ?? ABSENT;
    if (posterior) for (const weight of posterior) numbers[at++] = weight;
    numbers[at++] = reports.length;
    numbers[at++] = anchor ? 1 : 0;
    if (anchor) at = packReport(numbers, at, parts, anchor);
    for (const report of reports) at = packReport(numbers, at, parts, report);
  }
  const [rest, keys, facts] = [
    cloneWorld({ ...world, facts: NO_FACTS }),
    [...world.facts.keys()],
    numbers.slice(0, at),
  ];
  const size = keys.reduce((sum, key) => sum + BYTES_PER_KEY + key.length, 0);
  return {
    value: { rest, keys, parts: parts.items, facts } satisfies PackedWorld,
    size: size + bytesIn([rest, parts.items, facts]),
  };
}

/** Whether a page from the store has the shape of the world at `position`. */
export function isPackedWorld(page: unknown, position: number): boolean {
  const { rest, keys, parts, facts } = (page ?? {}) as Partial<PackedWorld>;
  return rest?.position === position && Array.isArray(keys) && Array.isArray(parts) && ArrayBuffer.isView(facts);
}

/**
 * The caller owns the result. It is built as the reducer builds a world, with whole `seq`s and no holes in arrays,
 * since any other shape makes the engine compile the reducer again.
 */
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
    seq: next() | 0,
    value: nextPart(),
    confidence: next(),
    likelihood: nextPart(),
    validForMs: nextPart(),
  });
  for (const key of keys) {
    const [spec, weightCount] = [nextPart<FactSpec>(), next()];
    const posterior: number[] | undefined = weightCount === ABSENT ? undefined : [];
    for (let each = 0; each < weightCount; each++) posterior?.push(next());
    const [reports, reportCount] = [[] as Report[], next()];
    const anchor = next() ? nextReport() : undefined;
    while (reports.length < reportCount) reports.push(nextReport());
    world.facts.set(key, { spec, reports, anchor, posterior });
  }
  return world;
}
