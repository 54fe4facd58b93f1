export { writeCtxfstDocument } from "./ctxfst/ctxfst-export";
export { writeEntityGraph } from "./ctxfst/entity-graph";
export { applyEdits, type EditResult } from "./edit/apply-edits";
export { editScenario, type ScenarioEdit, ScenarioSource } from "./edit/scenario-source";
export { editableText, encodeLike, LackedCharacter } from "./edit/text/encoding";
export {
  type FileStatus,
  type FolderEntry,
  type FolderListing,
  type FolderSource,
  folderLister,
  isBesideLesson,
  mayBeSessionPath,
  OversizedFolder,
} from "./folder/folder-listing";
export { readFrames, writeFrames } from "./folder/frames";
export { movesIn, readChanges, type SavedChange, writeChanges } from "./folder/saved-change";
export { recoverSave, type SaveTarget, saveWhole } from "./folder/whole-save";
export { readZip, writeZip } from "./folder/zip";
export { ENCODINGS_PATH, namedEncoding, nameEncodings, withEncodings } from "./project/encodings-file";
export { guessedEncoding, withGuessedEncodings } from "./project/guessed-encodings";
export { type LayoutFile, type LayoutView, readLayout, type StoredLayout, writeLayout } from "./project/layout-file";
export {
  isProjectPath,
  isRuleError,
  isSkippedPath,
  isTestPath,
  roleOf,
  scenarioNameOf,
  testLogPathOf,
  testNameOf,
  testPathFor,
} from "./project/paths";
export { readProject } from "./project/project";
export { readSkillResources, type SkillResources } from "./project/skill-resources";
export { groupRecordings } from "./recordings/grouping";
export { hidesCalls } from "./recordings/omissions";
export { isSubAgentNote } from "./recordings/sub-agents";
export { RecordingTally } from "./recordings/tally";
export { CHANGE_KINDS, EXPECTATION_KINDS } from "./scenario/items";
export { type ScenarioData, type ScenarioItem, writeScenario } from "./scenario/write-scenario";
export {
  type Ambiguity,
  DATE_ORDERS,
  DECIMAL_MARKS,
  SENSOR_SOURCE,
  type SensorChoices,
  type SensorMapping,
  type Series,
  type SeriesType,
  type Spelling,
  seriesId,
  TIME_UNITS,
} from "./sensors/mapping";
export { previewSensorLog, type SensorPreview } from "./sensors/preview";
export { type CellReading, readingsUnder } from "./sensors/readings";
export { parseZone } from "./sensors/zone";
export { parseEvent } from "./session/event";
export { GrowingRecording, type RecordingListing, whyNotFollowed } from "./session/growing";
export { gunzipped, isGzip, withoutGz } from "./session/gzip";
export { holdsSession, PACKED_HEAD_BYTES, sessionKindOf } from "./session/holds-session";
export type { Episode, RecordingFile, RecordingOptions, SessionPart } from "./session/recording";
export {
  detectSession,
  readRecording,
  readSession,
  SESSION_HEAD_BYTES,
  type SessionBatch,
  type SessionFormat,
} from "./session/session";
export { severalAtOnce } from "./session/several-at-once";
export { writeWorldState } from "./session/world-state";
export { writeEventLog } from "./session/write-event-log";
export { LONGEST_LINK, readLink, writeLink } from "./share/link";
export {
  isShareManifest,
  readShare,
  readSharedLog,
  type Share,
  type SharedSession,
  shareEntries,
} from "./share/package";
export {
  decodeStrictly,
  decodeText,
  decodingOf,
  describeUndecodable,
  encodingName,
  isRefused,
  lenientDecoder,
  parseEncoding,
  type Undecodable,
} from "./syntax/decoding";
