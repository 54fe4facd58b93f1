import { type ReactNode, useState } from "react";
import { plural } from "../../model";
import { Button } from "./Button";
import type { DiffRow } from "./diff-rows";
import { Marked } from "./Marked";
import "./diff.css";

const TONES: Record<string, string> = { "+": "good", "-": "bad" };
const LEAST_ROWS_ON_REQUEST = 300;

interface DiffRowsProps {
  label: string;
  rows: readonly DiffRow[];
  rowsAtFirst: number;
  /** Marked wherever it occurs. */
  sought?: string;
}

export function DiffRows({ label, rows, rowsAtFirst, sought = "" }: DiffRowsProps): ReactNode {
  const [shown, setShown] = useState(rowsAtFirst);
  return (
    <>
      <ol className="diff" aria-label={label}>
        {rows.slice(0, shown).map(({ sign, before, after, text }, index) => (
          <li key={index} data-sign={sign} data-tone={TONES[sign]}>
            <span aria-hidden="true">{before}</span>
            <span aria-hidden="true">{after}</span>
            <b>{sign === "-" ? "−" : sign}</b>
            <code>
              <Marked text={text} sought={sought} />
            </code>
          </li>
        ))}
      </ol>
      {rows.length > shown && (
        <p className="diff-note">
          <Button onClick={() => setShown(Math.max(shown * 4, LEAST_ROWS_ON_REQUEST))}>
            Show more ({plural(rows.length - shown, "line")} left)
          </Button>
        </p>
      )}
    </>
  );
}
