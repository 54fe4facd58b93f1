import {
  admitLiteral,
  asNumber,
  canonicalDuration,
  DEFAULT_SOURCE,
  formatAction,
  type Instant,
  type Parsed,
  type Project,
  parseDuration,
  parsed,
  parseInstant,
  parseKey,
  parseLiteral,
  specOf,
  unreadable,
  usageOf,
  type WorldEvent,
} from "../../model";
import { type Belief, beliefOf, check, type Note, supposing, type World } from "../../world";
import { readinessAt } from "../advice/skill-status";

/** An event as typed, in the line or in the form. An empty field is one left out. */
export interface Injection {
  type: "observe" | "infer" | "retract" | "signal";
  /** A key, or a signal's name. */
  subject: string;
  value: string;
  confidence: string;
  source: string;
  /** How long ago it was observed. */
  delay: string;
  lifetime: string;
}

export const BLANK_INJECTION: Injection = {
  type: "observe",
  subject: "",
  value: "",
  confidence: "",
  source: "",
  delay: "",
  lifetime: "",
};

function parseConfidence(text: string): Parsed<number> {
  const number = asNumber(text.replace(/%$/, ""));
  const share = number !== undefined && text.endsWith("%") ? number / 100 : number;
  if (share !== undefined && share >= 0 && share <= 1) return parsed(share);
  return unreadable(`confidence ${text} is not between 0 and 1: write 0.9 or 90%`);
}

function reportFields(project: Project, key: string, injection: Injection): Parsed<object> {
  const { value, confidence, lifetime } = injection;
  const share = confidence === "" ? undefined : parseConfidence(confidence);
  if (share?.ok === false) return share;
  const validFor = canonicalDuration(lifetime);
  const duration = lifetime === "" ? undefined : parseDuration(validFor);
  if (duration?.ok === false) return duration;
  const literal = value === "" ? true : parseLiteral(value.normalize("NFC"));
  return parsed({
    key,
    // A value that the fact does not take is kept, so that the reducer can say why it refuses it.
    value: admitLiteral(specOf(project, key), literal) ?? literal,
    ...(share && { confidence: share.value }),
    ...(lifetime !== "" && { valid_for: validFor }),
  });
}

function ownFields(project: Project, injection: Injection): Parsed<object> {
  if (injection.type === "signal") {
    const name = injection.subject.normalize("NFC");
    return name === "" ? unreadable("a signal needs a name") : parsed({ name });
  }
  const key = parseKey(injection.subject);
  if (!key.ok) return key;
  return injection.type === "retract" ? parsed({ key: key.value }) : reportFields(project, key.value, injection);
}

/** A well-formed event, which the world may still refuse. */
export function injectedEvent(project: Project, injection: Injection, now: Instant): Parsed<WorldEvent> {
  const fields = ownFields(project, injection);
  if (!fields.ok) return fields;
  const delay = parseDuration(canonicalDuration(injection.delay || "0s"));
  if (!delay.ok) return delay;
  const at = parseInstant(now - delay.value);
  if (!at.ok) return at;
  const source = injection.source.normalize("NFC") || DEFAULT_SOURCE;
  return parsed({ at: at.value, type: injection.type, ...fields.value, source } as WorldEvent);
}

/** What one more event would do. */
export interface Forecast {
  changes: { key: string; before: Belief; after: Belief }[];
  ready: string[];
  blocked: string[];
  notes: Note[];
}

export function forecastOf(project: Project, world: World, event: WorldEvent): Forecast {
  const written = new Set<string>();
  const notes: Note[] = [];
  const next = supposing(project, world, [event], {
    wrote: (key) => written.add(key),
    note: (note) => notes.push(note),
  });
  const readers = [...written].flatMap((key) => usageOf(project).get(key)?.neededBy ?? []);
  const skills = [...project.skills.values()].filter(
    ({ name, parameters }) => parameters.length > 0 || readers.includes(name),
  );
  const gained = (from: World, to: World): string[] =>
    skills
      .flatMap((skill) =>
        readinessAt(project, to, skill).ready.filter((action) => !check(project, from, action).allowed),
      )
      .map(formatAction);
  return {
    changes: [...written].map((key) => ({
      key,
      before: beliefOf(project, world, key),
      after: beliefOf(project, next, key),
    })),
    ready: gained(world, next),
    blocked: gained(next, world),
    notes,
  };
}
