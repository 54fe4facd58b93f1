import { type ReactNode, useMemo } from "react";
import type { App } from "../../app/app";
import { latestEncodingOf } from "../../app/import/encodings";
import { useApp } from "../../app/use-app";
import { decodeText, isRefused } from "../../formats";
import { plural } from "../../model";
import { DiffRows } from "../widgets/DiffRows";
import { diffRows, MOST_CHANGED_LINES } from "../widgets/diff-rows";

const ROWS_AT_FIRST = 300;

/** Undefined if it does not decode. */
function textOf(app: App, bytes: Uint8Array | null, path: string): string | undefined {
  const decoded = decodeText(bytes ?? new Uint8Array(), latestEncodingOf(app, path));
  return isRefused(decoded) ? undefined : decoded.text;
}

interface LineDiffProps {
  label: string;
  path: string;
  before: Uint8Array | null;
  after: Uint8Array | null;
}

export function LineDiff({ label, path, before, after }: LineDiffProps): ReactNode {
  const app = useApp();
  const [was, is] = useMemo(() => [textOf(app, before, path), textOf(app, after, path)], [before, after, path]);
  if (was !== undefined && is !== undefined) return <TextDiff label={label} was={was} is={is} />;
  return (
    <p className="diff-note muted">
      The {was === undefined ? "earlier" : "later"} version is not UTF-8 and has no encoding named, so the lines cannot
      be compared.
    </p>
  );
}

function TextDiff({ label, was, is }: { label: string; was: string; is: string }): ReactNode {
  const isSameText = useMemo(() => was.replaceAll("\r\n", "\n") === is.replaceAll("\r\n", "\n"), [was, is]);
  const rows = useMemo(() => (isSameText ? [] : diffRows(was, is)), [was, is, isSameText]);
  if (!rows)
    return <p className="diff-note muted">Over {plural(MOST_CHANGED_LINES, "line")} differ: too many to show.</p>;
  if (isSameText)
    return (
      <p className="diff-note muted">{is ? "Only the encoding or the line ends differ." : "The file is empty."}</p>
    );
  return <DiffRows label={label} rows={rows} rowsAtFirst={ROWS_AT_FIRST} />;
}
