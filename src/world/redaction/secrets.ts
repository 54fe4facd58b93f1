import { type EventRewriter, isScratchKey, type Project, rewriteEvent, type WorldEvent } from "../../model";
import { namesOf } from "./project-names";
import { isDistinctive, type SecretHit, secretHits } from "./secret-patterns";

/** Where a secret is first found. */
export type SecretPlace =
  { kind: "file"; path: string; line: number } | { kind: "event"; seq: number } | { kind: "text"; name: string };

export interface Secret extends SecretHit {
  place: SecretPlace;
  /** What takes its place. It is a sound key, value, pattern and YAML word, so whatever held the secret still reads. */
  mask: string;
}

type TextMapper = (text: string) => string;

/** No secret runs across this. */
const BETWEEN_TEXTS = "\n.\n";
const MASK = "MASKED_SECRET_";
const EARLIER_MASKS = /MASKED_SECRET_(\d{1,9})/g;

/** A value is shown with its name, which may be all that gives it away, as in `{password: "…"}`. */
function mapNamedText(name: string, text: string, map: TextMapper): string {
  const lead = `${name}: "`;
  const mapped = map(`${lead}${text}"`);
  return mapped.startsWith(lead) && mapped.endsWith('"') ? mapped.slice(lead.length, -1) : map(text);
}

function mapJsonTexts(value: unknown, map: TextMapper, name?: string): unknown {
  if (typeof value === "string") return name === undefined ? map(value) : mapNamedText(name, value, map);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapJsonTexts(item, map));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [map(name), mapJsonTexts(item, map, name)]));
}

/** Gives a function that passes every text of an event through `map`, except the words of the format. */
export function eventTextMapper(map: TextMapper): <Event extends WorldEvent>(event: Event) => Event {
  const rewriter: EventRewriter = {
    unknown: (name, value) => [map(name), mapJsonTexts(value, map, name)],
    leaf({ form }, value, { key }) {
      if (form === "choice" || form === "duration" || form === "lifetime" || form === "raw-span") return value;
      const isNote = form === "reported-value" && isScratchKey(key as string);
      return mapJsonTexts(value, map, isNote ? (key as string) : undefined);
    },
  };
  return (event) => rewriteEvent(event, rewriter);
}

/** A plain word is a secret only after its lead, and is left alone elsewhere. */
const soughtText = ({ text, lead }: SecretHit): string => (isDistinctive(text) ? text : lead + text);

/** Gathers the likely secrets of everything that one export will hold. */
export class SecretFinder {
  readonly #names: ReadonlySet<string>;
  readonly #found = new Map<string, SecretHit & { place: SecretPlace }>();
  /** What was masked by an earlier export keeps its number. */
  #lastMask = 0;

  constructor(project: Project) {
    this.#names = namesOf(project).texts;
  }

  /** `placeOf` gives undefined for what the text does not hold letter for letter, since that could not be masked. */
  #scan(text: string, placeOf: (sought: string) => SecretPlace | undefined): void {
    for (const [, count] of text.matchAll(EARLIER_MASKS)) this.#lastMask = Math.max(this.#lastMask, Number(count));
    const hits = secretHits(text);
    const keys = hits.filter(({ kind }) => kind === "Private key");
    for (const hit of hits) {
      // In `token: expired_2024`, the value may be one that the project declares.
      if (hit.text.startsWith(MASK) || (hit.lead && this.#names.has(hit.text))) continue;
      if (keys.some((key) => key.text !== hit.text && key.text.includes(hit.text))) continue;
      const spellings = [
        hit,
        { ...hit, lead: hit.lead.replaceAll('"', '\\"'), text: hit.text.replaceAll("\n", "\\n") },
      ];
      for (const spelling of spellings) {
        const sought = soughtText(spelling);
        const place = this.#found.has(sought) ? undefined : placeOf(spelling.lead + spelling.text);
        if (place) this.#found.set(sought, { ...spelling, place });
      }
    }
  }

  readFile(path: string, text: string): void {
    this.#scan(text, (sought) => {
      const offset = text.indexOf(sought);
      return offset < 0 ? undefined : { kind: "file", path, line: text.slice(0, offset).split("\n").length };
    });
  }

  readText(name: string, text: string): void {
    this.#scan(text, (sought) => (text.includes(sought) ? { kind: "text", name } : undefined));
  }

  /** `before` is how many events of the log come before these. */
  readEvents(events: readonly WorldEvent[], before: number): void {
    const firstSeqs = new Map<string, number>();
    let seq = before;
    const collect = eventTextMapper((text) => {
      if (!firstSeqs.has(text)) firstSeqs.set(text, seq);
      return text;
    });
    for (const event of events) {
      seq++;
      collect(event);
    }
    // One pass over all the texts is many times faster than one over each.
    this.#scan([...firstSeqs.keys()].join(BETWEEN_TEXTS), (sought) => {
      for (const [text, seq] of firstSeqs) if (text.includes(sought)) return { kind: "event", seq };
      return undefined;
    });
  }

  /** In the order of their events, however the log was cut into batches, after those of files and other texts. */
  secrets(): Secret[] {
    const seqOf = ({ place }: { place: SecretPlace }): number => (place.kind === "event" ? place.seq : 0);
    return [...this.#found.values()]
      .sort((a, b) => seqOf(a) - seqOf(b))
      .map((secret, index) => ({ ...secret, mask: `${MASK}${this.#lastMask + index + 1}` }));
  }
}

/** Gives a function that masks every occurrence of these secrets in a text. */
export function textMasker(secrets: readonly Secret[]): TextMapper {
  if (secrets.length === 0) return (text) => text;
  const masks = new Map(
    secrets.map((secret) => [soughtText(secret), isDistinctive(secret.text) ? secret.mask : secret.lead + secret.mask]),
  );
  const longestFirst = [...masks.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  return (text) => text.replace(pattern, (found) => masks.get(found) as string);
}

/** Gives a function that masks every likely secret that these texts hold. */
export function maskerOf(project: Project, texts: readonly string[]): TextMapper {
  const finder = new SecretFinder(project);
  finder.readText("", texts.join(BETWEEN_TEXTS));
  return textMasker(finder.secrets());
}
