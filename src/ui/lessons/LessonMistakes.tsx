import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { roleOf } from "../../formats";
import { PlaceLink } from "../widgets/links";
import { useWords } from "./words";

const MOST_SHOWN = 3;

/** Why the open project has no lesson. Each mistake opens the file at its line. */
export function LessonMistakes(): ReactNode {
  const words = useWords();
  const mistakes = useProject().diagnostics.filter(
    ({ file, severity }) => severity === "error" && roleOf(file) === "lesson",
  );
  return (
    <div className="stack grow" role="alert">
      <strong>{mistakes.length > 0 ? words.mistake : words.missing}</strong>
      {mistakes.slice(0, MOST_SHOWN).map(({ file, line, message, fix }) => (
        <p key={`${line} ${message}`} lang="en">
          <PlaceLink place={{ file, line }} /> {message}. {fix}
        </p>
      ))}
    </div>
  );
}
