import type { WorldEvent } from "./event";
import type { FactSpec } from "./fact";
import type { Project } from "./project";
import { parseDuration } from "./time";

function withLifetime(spec: FactSpec, lifetimes: Readonly<Record<string, string>>): FactSpec {
  const expires = spec.validForMs !== undefined || spec.halfLifeMs !== undefined;
  const own = [spec.key, spec.member?.template].find((key) => key !== undefined && Object.hasOwn(lifetimes, key));
  const text = own === undefined ? (expires ? lifetimes["*"] : undefined) : lifetimes[own];
  if (text === undefined || spec.kind !== "declared" || spec.layer === "memory") return spec;
  const duration = parseDuration(text);
  const ms = duration.ok ? duration.value : undefined;
  // A fact that fades keeps fading, with the new half-life.
  const fades = spec.halfLifeMs !== undefined;
  return { ...spec, validForMs: fades ? undefined : ms, halfLifeMs: fades ? ms : undefined };
}

/** A scenario's runs share one project, and so all that is remembered for it. */
const lastVariants = new WeakMap<Project, { lifetimes: string; variant: Project }>();

/** The project that a log is read under: a simulated run may have tried other lifetimes, and says so first. */
export function projectForLog(given: Project, first: WorldEvent | undefined): Project {
  const project = given.asWritten ?? given;
  const lifetimes = first?.type === "scenario" ? first.lifetimes : undefined;
  if (!lifetimes) return project;
  const [last, text] = [lastVariants.get(project), JSON.stringify(lifetimes)];
  if (last?.lifetimes === text) return last.variant;
  const variant = {
    ...project,
    asWritten: project,
    facts: new Map([...project.facts].map(([key, spec]) => [key, withLifetime(spec, lifetimes)])),
    families: project.families.map((spec) => withLifetime(spec, lifetimes)),
  };
  lastVariants.set(project, { lifetimes: text, variant });
  return variant;
}
