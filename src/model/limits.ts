const MB = 1024 * 1024;

/** Past one of these, input is refused whole, with a message that names the limit. */
export const LIMITS = {
  projectFileBytes: 20 * MB,
  skills: 20_000,
  /** That `{kind}` may stand for, in each of `facts`, `initial` and `goal`. */
  factsOfKinds: 100_000,
  yamlNesting: 100,
  streamedRecordingBytes: 2048 * MB,
  wholeRecordingBytes: 256 * MB,
  lineBytes: 32 * MB,
  sessionEvents: 10_000_000,
  outputCharacters: 4_000_000,
  expressionCharacters: 4000,
  expressionSteps: 1_000_000,
  recordCharacters: MB,
  runs: 1_000_000,
  runEvents: 100_000,
  runSteps: 1000,
  unpackedZipBytes: 500 * MB,
} as const;

export const formatBytes = (bytes: number): string =>
  bytes >= 1024 * MB ? `${Number((bytes / 1024 / MB).toFixed(1))} GB` : `${Number((bytes / MB).toFixed(1))} MB`;
