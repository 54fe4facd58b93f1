import * as z from "zod/mini";

/** A backup is gzipped JSON Lines: a header, then each project followed by its parts, then an end mark. */
const FORMAT = "worldbench-backup";
const VERSION = 1;
const OPENING = `{"format":"${FORMAT}"`;
const CHARACTERS_PER_CALL = 8192;
/** Well above the longest line that is written: a draft of the largest file, or the largest event. */
const LONGEST_LINE = 256 * 1024 * 1024;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHARACTERS_PER_CALL)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHARACTERS_PER_CALL));
  return btoa(text);
}

const bytes = z.pipe(
  z.string(),
  z.transform((encoded, context) => {
    try {
      const text = atob(encoded);
      const decoded = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) decoded[index] = text.charCodeAt(index);
      return decoded;
    } catch {
      context.issues.push({ code: "custom", message: "not base64", input: encoded });
      return z.NEVER;
    }
  }),
);
const text = z.string();
const count = z.int().check(z.gte(0));

const session = z.object({
  id: text,
  name: text,
  revision: text,
  parent: z.optional(z.object({ id: text, name: text, position: count })),
  recordingId: z.optional(text),
  length: count,
  isShared: z.optional(z.boolean()),
  namings: z.optional(z.array(z.object({ position: count, count, isUndated: z.optional(z.boolean()) }))),
  isUntimed: z.optional(z.boolean()),
  episode: z.optional(count),
  reward: z.optional(z.number()),
  createdAt: z.number(),
  updatedAt: z.number(),
});

const ENTRY = z.discriminatedUnion("is", [
  z.object({
    is: z.literal("project"),
    id: text,
    name: text,
    origin: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("example"), example: text }),
      z.object({ kind: z.literal("lesson"), lesson: text }),
      z.object({ kind: z.literal("folder"), path: text }),
      z.object({ kind: z.enum(["copy", "new"]) }),
    ]),
    revision: text,
    renames: z.array(
      z.object({
        kind: z.enum(["skill", "fact", "object", "parameter"]),
        skill: z.optional(text),
        object: z.optional(z.union([text, z.number(), z.boolean()])),
        from: z.optional(text),
        to: z.optional(text),
        isUndo: z.optional(z.boolean()),
        isSplit: z.optional(z.boolean()),
      }),
    ),
    createdAt: z.number(),
    setAside: z.optional(z.array(z.object({ path: text, side: z.enum(["mine", "disk"]), hash: text, at: z.number() }))),
    resources: z.optional(z.object({ revision: text, leftOut: z.array(z.object({ path: text, reason: text })) })),
    revisions: z.array(
      z.object({
        hash: text,
        namesEncodings: z.optional(z.boolean()),
        files: z.array(z.object({ path: text, hash: text })),
      }),
    ),
    sessions: z.array(session),
    recordings: z.array(
      z.object({
        id: text,
        paths: z.array(text),
        encoding: z.optional(text),
        episodeCount: z.optional(count),
        diagnostics: z.array(z.looseObject({ file: text, severity: text, message: text })),
      }),
    ),
  }),
  z.object({ is: z.literal("content"), bytes }),
  z.object({
    is: z.literal("draft"),
    movedTo: z.optional(text),
    path: text,
    group: z.optional(text),
    bytes: z.nullable(bytes),
    base: z.nullable(bytes),
  }),
  /** The events that follow belong to this session. */
  z.object({ is: z.literal("session"), id: text }),
  z.object({ is: z.literal("events"), events: z.array(z.looseObject({ at: z.number(), type: text })) }),
  /** A piece of an imported file. The `bytes` that follow fill it. */
  z.object({ is: z.literal("piece"), recordingId: text, file: count, offset: count, name: z.optional(text) }),
  z.object({ is: z.literal("bytes"), bytes }),
  z.object({ is: z.literal("lessons"), progress: z.unknown() }),
  z.object({ is: z.literal("end") }),
]);

export type Entry = z.output<typeof ENTRY>;
export type ProjectEntry = Extract<Entry, { is: "project" }>;

export const damaged = (cause: string): Error => new Error(`it is damaged (${cause})`);

/** Only the compressed bytes pile up, and a browser moves a large Blob to disk. */
export async function writeEntries(entries: AsyncIterable<{ is: Entry["is"] }>): Promise<Blob> {
  const { readable, writable } = new CompressionStream("gzip");
  const [writer, encoder] = [writable.getWriter(), new TextEncoder()];
  const writeLine = (value: object): Promise<void> => writer.write(encoder.encode(`${JSON.stringify(value)}\n`));
  const write = async (): Promise<void> => {
    try {
      await writeLine({ format: FORMAT, version: VERSION });
      for await (const entry of entries) await writeLine(entry);
      await writeLine({ is: "end" });
    } finally {
      await writer.close();
    }
  };
  return (await Promise.all([new Response(readable).blob(), write()]))[0];
}

async function* textOf(file: Blob, onRead?: (bytes: number) => void): AsyncGenerator<string> {
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      onRead?.(chunk.length);
      // A small slice at a time, because each may unpack to a thousand times its size.
      for (let start = 0; start < chunk.length; start += 65_536) controller.enqueue(chunk.slice(start, start + 65_536));
    },
  });
  const unpacked = file.stream().pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const reader = unpacked.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } catch {
    throw damaged("cut short, or changed since it was made");
  } finally {
    await Promise.allSettled([reader.cancel()]);
  }
}

async function* linesOf(file: Blob, onRead: (bytes: number) => void): AsyncGenerator<string> {
  let rest = "";
  for await (const part of textOf(file, onRead)) {
    const lines = part.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > LONGEST_LINE) throw damaged("a line has no end");
    yield* lines;
  }
}

export async function isBackup(file: Blob): Promise<boolean> {
  try {
    for await (const head of textOf(file)) return head.startsWith(OPENING);
    return false;
  } catch {
    return false;
  }
}

function parseLine(line: string, number: number): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw damaged(`line ${number} is not JSON`);
  }
}

function checkHeader(line: string): void {
  if (!line.startsWith(OPENING)) throw new Error("it is not a Worldbench backup");
  const { version } = parseLine(line, 1) as { version?: unknown };
  if (typeof version === "number" && version > VERSION)
    throw new Error("it was made by a newer version of Worldbench. Update Worldbench, then restore it again");
  if (version !== VERSION) throw damaged("it has no version");
}

/** Throws unless the file is whole. The checksum comes last, so trust nothing before the end. */
export async function* readEntries(file: Blob, onRead: (bytes: number) => void): AsyncGenerator<Entry> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b)
    throw new Error(
      file.size === 0 ? "it is empty" : "it is not a Worldbench backup, or was unpacked or saved as text",
    );
  let [number, isEnded] = [0, false];
  for await (const line of linesOf(file, onRead)) {
    if (++number === 1) {
      checkHeader(line);
      continue;
    }
    const read = ENTRY.safeParse(parseLine(line, number));
    if (!read.success) throw damaged(`line ${number} has a bad ${read.error.issues[0]?.path.join(".") || "shape"}`);
    isEnded = read.data.is === "end";
    yield read.data;
  }
  if (!isEnded) throw damaged("its end is missing");
}
