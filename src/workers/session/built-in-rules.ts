import { readProject } from "../../formats";
import type { WorldEvent } from "../../model";
import * as store from "../../store";
import type { OpenProject } from "./open-project";
import { hasRules, type RuleChoice } from "./rule-choice";

const EVENTS_TO_LOOK_AT = 100;

/** Readings and skill runs mean something only to the project that declares them. */
const isConversation = (start: readonly WorldEvent[]): boolean =>
  start.some(({ type }) => type === "tool_call") ||
  !start.some((event) => "key" in event || "skill" in event || event.type === "restore" || event.type === "scenario");

/** Whether a session is a conversation from elsewhere, or a fork of one. */
export async function takesBuiltInRules(database: store.Database, session: store.SessionRow): Promise<boolean> {
  if (session.recordingId === undefined && session.isShared === false) return false;
  const start: WorldEvent[] = [];
  for await (const events of store.readEvents(database, session.id, 0, EVENTS_TO_LOOK_AT)) start.push(...events);
  return (session.recordingId !== undefined || store.isRecording(session, start[0])) && isConversation(start);
}

export async function withChosenRules(source: OpenProject, choose: RuleChoice): Promise<OpenProject> {
  const files = await choose(source.row.id, hasRules(source.project));
  return files ? { ...source, builtIn: { files, project: readProject(files) } } : source;
}
