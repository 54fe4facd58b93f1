import { structuredPatch } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import type { App } from "../../app/app";
import { latestEncodingOf } from "../../app/import/encodings";
import { useApp } from "../../app/use-app";
import { decodeText, isRefused } from "../../formats";
import { Button } from "../widgets/Button";
import { plural } from "../widgets/wording";

interface Row {
  /** `+` added, `-` removed, a space for context, `…` between two places. */
  sign: string;
  before?: number;
  after?: number;
  text: string;
}

/** Past this many changed lines, comparing would hold up the page. */
const MOST_CHANGED_LINES = 2000;
const ROWS_AT_FIRST = 300;
const TONES: Record<string, string> = { "+": "good", "-": "bad" };

/** Undefined if it does not decode. */
function textOf(app: App, bytes: Uint8Array | null, path: string): string | undefined {
  const decoded = decodeText(bytes ?? new Uint8Array(), latestEncodingOf(app, path));
  return isRefused(decoded) ? undefined : decoded.text;
}

function rowsOf(before: string, after: string): Row[] | undefined {
  // A file that is all new or all gone takes no search, however long it is.
  const maxEditLength = before && after ? MOST_CHANGED_LINES : Number.MAX_SAFE_INTEGER;
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength });
  return patch?.hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    const next = { before: oldStart, after: newStart };
    const rows = lines.map((line): Row => {
      const [sign = " ", text] = [line[0], line.slice(1).replace(/\r$/, "")];
      if (sign === "\\") return { sign: "…", text: "no line end after the last line" };
      return {
        sign,
        text,
        before: sign === "+" ? undefined : next.before++,
        after: sign === "-" ? undefined : next.after++,
      };
    });
    return index === 0 ? rows : [{ sign: "…", text: "" }, ...rows];
  });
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
  const rows = useMemo(() => (isSameText ? [] : rowsOf(was, is)), [was, is, isSameText]);
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  if (!rows)
    return <p className="diff-note muted">Over {plural(MOST_CHANGED_LINES, "line")} differ: too many to show.</p>;
  if (isSameText)
    return (
      <p className="diff-note muted">{is ? "Only the encoding or the line ends differ." : "The file is empty."}</p>
    );
  return (
    <>
      <ol className="diff" aria-label={label}>
        {rows.slice(0, shown).map(({ sign, before, after, text }, index) => (
          <li key={index} data-sign={sign} data-tone={TONES[sign]}>
            <span aria-hidden="true">{before}</span>
            <span aria-hidden="true">{after}</span>
            <b>{sign === "-" ? "−" : sign}</b>
            <code>{text}</code>
          </li>
        ))}
      </ol>
      {rows.length > shown && (
        <p className="diff-note">
          <Button onClick={() => setShown(shown * 4)}>Show more ({plural(rows.length - shown, "line")} left)</Button>
        </p>
      )}
    </>
  );
}
