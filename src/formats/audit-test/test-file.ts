import { Document, isMap, isSeq, parseDocument, visit } from "yaml";
import { AUDIT_CHECKS, type Diagnostic, type ProjectFile } from "../../model";
import { listOf, readRecord, recordSchema, valuesOf } from "../syntax/collections";
import {
  described,
  type Field,
  identifier,
  type JsonSchema,
  numberIn,
  oneOf,
  positiveInteger,
  text,
} from "../syntax/field";
import { Findings } from "../syntax/findings";
import { readYamlTree } from "../syntax/yaml-tree";

const VERSION = 1;
const SEVERITIES = ["error", "warning", "info"] as const;
const CODES = [
  "precondition-false",
  "precondition-unknown",
  "postcondition-false",
  "postcondition-unknown",
  "repeated",
  ...AUDIT_CHECKS,
] as const;

export interface ExpectedFinding {
  event: number;
  code: (typeof CODES)[number];
  severity: (typeof SEVERITIES)[number];
  skill?: string | undefined;
  rule?: string | undefined;
  /** For the reader. It is not compared. */
  message?: string | undefined;
  /** In the test's file. */
  line?: number;
}

/** Whose text a test's log does not hold. */
export interface LeftOut {
  tools: string[];
  messages: ("user" | "assistant")[];
}

/** The findings that the event log beside it must give. */
export interface AuditTest {
  rules: "own" | "built-in";
  leftOut: LeftOut;
  findings: ExpectedFinding[];
}

const FINDING_FIELDS = {
  event: described("The number of the event in the log, which is also its line.", positiveInteger),
  code: oneOf(CODES),
  severity: oneOf(SEVERITIES),
  skill: identifier,
  rule: described("Absent for a skill's unnamed conditions.", identifier),
  message: described("For the reader. It is not compared.", text),
};
const REQUIRED = ["event", "code", "severity"] as const;

const finding: Field<ExpectedFinding> = {
  schema: recordSchema(FINDING_FIELDS, REQUIRED),
  read(node, _, findings) {
    const errorCount = findings.errorCount;
    const values = readRecord(node, FINDING_FIELDS, "a finding", findings)?.values;
    if (!values || findings.errorCount > errorCount) return undefined;
    const missing = REQUIRED.find((name) => values[name] === undefined);
    if (missing) return findings.error(node.line, "bad-field", `a finding needs its ${missing}`);
    return { ...values, line: node.line } as ExpectedFinding;
  },
};

const FIELDS = {
  version: { ...positiveInteger, schema: { const: VERSION } },
  rules: described("The project's own by default.", oneOf(["own", "built-in"])),
  tools_without_text: described("Tools whose arguments and outputs the log leaves out.", listOf(identifier)),
  messages_without_text: described("Whose messages the log leaves out.", listOf(oneOf(["user", "assistant"]))),
  findings: described("Every finding that the log must give, occurrences included.", listOf(finding)),
};

export const auditTestSchema = (): JsonSchema => ({
  title: "Worldbench audit test",
  ...recordSchema(FIELDS, ["findings"]),
});

/** `test` is undefined if the file has errors. */
export function readAuditTest({ path, bytes, encoding }: ProjectFile): {
  test: AuditTest | undefined;
  diagnostics: Diagnostic[];
} {
  const findings = new Findings(path);
  const { diagnostics } = findings;
  const source = findings.decode(bytes, encoding);
  const tree = source === undefined ? undefined : readYamlTree(source, findings);
  const entries = tree?.kind === "map" ? tree.entries : [];
  const version = entries.find(({ key }) => key === "version");
  if (version && (numberIn(version.node) ?? VERSION) > VERSION) {
    const message = `the file is version ${numberIn(version.node)}, and this Worldbench reads up to version ${VERSION}`;
    findings.error(version.line, "newer-version", message, "Update Worldbench.");
    return { test: undefined, diagnostics };
  }
  const values = tree && readRecord(tree, FIELDS, "a test", findings)?.values;
  // Else a misspelt list, or an emptied file, would pass for a session with no findings.
  if (findings.errorCount === 0 && !values?.findings)
    findings.error(1, "bad-field", "a test needs its findings", "For a session with none, write findings: [].");
  if (!values || findings.errorCount > 0) return { test: undefined, diagnostics };
  const leftOut = { tools: valuesOf(values.tools_without_text), messages: valuesOf(values.messages_without_text) };
  return { test: { rules: values.rules ?? "own", leftOut, findings: valuesOf(values.findings) }, diagnostics };
}

const asWritten = ({ event, skill, rule, code, severity, message }: ExpectedFinding): object => ({
  event,
  skill,
  rule,
  code,
  severity,
  message,
});

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

export function writeAuditTest({ rules, leftOut: { tools, messages }, findings }: AuditTest): string {
  const document = new Document({
    version: VERSION,
    ...(rules !== "own" && { rules }),
    ...(tools.length > 0 && { tools_without_text: tools }),
    ...(messages.length > 0 && { messages_without_text: messages }),
    findings: findings.map(asWritten),
  });
  document.commentBefore =
    " worldbench test audits the event log beside this file, and expects exactly these findings.";
  visit(document, {
    Seq(_, list) {
      list.flow = !list.items.some(isMap);
    },
  });
  return document.toString(STYLE);
}

/** The text of `file`, which holds `test`, with its findings changed and its other comments kept. */
export function updateAuditTest(
  { path, bytes, encoding }: ProjectFile,
  test: AuditTest,
  { appeared, went }: Record<"appeared" | "went", readonly ExpectedFinding[]>,
): string {
  const gone = new Set(went);
  const findings = [...test.findings.filter((each) => !gone.has(each)), ...appeared].sort((a, b) => a.event - b.event);
  const document = parseDocument(new Findings(path).decode(bytes, encoding) ?? "");
  const list = document.get("findings");
  if (!isSeq(list) || document.errors.length > 0) return writeAuditTest({ ...test, findings });
  const written = new Map(test.findings.map((each, index) => [each, list.items[index]]));
  list.items = findings.map((each) => written.get(each) ?? document.createNode(asWritten(each)));
  list.flow = findings.length === 0;
  return document.toString(STYLE);
}
