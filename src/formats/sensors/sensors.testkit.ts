import { formatInstant, type WorldEvent } from "../../model";
import { type RecordingOptions, readRecording, type SessionBatch } from "../index";
import { recordingFile } from "../recordings/recordings.testkit";

export const lines = (...rows: string[]): string => rows.map((row) => `${row}\n`).join("");

/** `2024-03-13T08:00 door=true`; `door=?` when the sensor had no reading. */
function tell(event: WorldEvent): string {
  const time = formatInstant(event.at ?? 0).replace(/(:00)?\.000Z$/, "");
  if (event.type === "observe") return `${time} ${event.key}=${JSON.stringify(event.value)}`;
  return event.type === "retract" ? `${time} ${event.key}=?` : event.type;
}

interface ReadSensorLog extends SessionBatch {
  batches: SessionBatch[];
  story: string[];
  /** The messages of the diagnostics, by code. */
  notes: Record<string, string>;
}

export async function readSensors(
  content: string | Uint8Array,
  sensors?: RecordingOptions["sensors"],
  declaredType?: RecordingOptions["declaredType"],
): Promise<ReadSensorLog> {
  const batches: SessionBatch[] = [];
  for await (const batch of readRecording([recordingFile(content, "log.csv")], { sensors, declaredType })) {
    batches.push(batch);
  }
  const last = batches.at(-1) as SessionBatch;
  const events = batches.flatMap((batch) => batch.events);
  const notes = Object.fromEntries(last.diagnostics.map(({ code, message }) => [code, message]));
  return { ...last, batches, events, story: events.map(tell), notes };
}
