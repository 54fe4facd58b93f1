import { type ReactNode, useState } from "react";
import { Button } from "../widgets/Button";
import { plural } from "../widgets/wording";

const SHOWN_CHARACTERS = 600;
const SHOWN_LINES = 10;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with ESC
const COLOUR_CODE = /\u001b\[[\d;]*[A-Za-z]/g;

/** Part of a text, with a button for the rest. A tool's verdict is at the end of its output, so that part can be kept. */
export function LongText({ text: given, keeps = "start" }: { text: string; keeps?: "start" | "end" }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const text = given.replace(COLOUR_CODE, "").trimEnd();
  if (text === "") return <p className="muted">Empty.</p>;
  const part =
    keeps === "start"
      ? text.slice(0, SHOWN_CHARACTERS).split("\n").slice(0, SHOWN_LINES).join("\n")
      : text.slice(-SHOWN_CHARACTERS).split("\n").slice(-SHOWN_LINES).join("\n");
  return (
    <>
      <pre className="plain-text event-text">
        {isWhole || part === text ? text : keeps === "start" ? `${part}…` : `…${part}`}
      </pre>
      {part !== text && (
        <div className="row">
          <Button aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? "Show less" : `Show all ${plural(text.length, "character")}`}
          </Button>
        </div>
      )}
    </>
  );
}
