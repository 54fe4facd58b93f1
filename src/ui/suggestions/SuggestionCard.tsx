import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Evidence, Suggestion } from "../../analysis";
import { showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { alternativesOf, consequenceOf } from "./choices";
import { accept, setDismissed } from "./decisions";
import "./suggestions.css";

export const sourceOf = ({ place }: Evidence): string =>
  `${place.file.split("/").at(-2) ?? place.file}, line ${place.line}`;

function Sentence({ evidence }: { evidence: Evidence }): ReactNode {
  const app = useApp();
  const { before, name, after } = evidence.quote;
  return (
    <blockquote className="suggestion-sentence">
      {before}
      <mark>{name}</mark>
      {after}{" "}
      <button type="button" className="suggestion-source small" onClick={() => showFile(app, evidence.place)}>
        {sourceOf(evidence)}
      </button>
    </blockquote>
  );
}

/** One suggestion with the sentences behind it, and the ways to decide it. */
export function SuggestionCard({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const app = useApp();
  const { kind, from, to, file, written, caution } = suggestion;
  return (
    <div className="stack suggestion-card">
      <p>
        <strong>{from}</strong> {file ? "writes a file for" : kind === "before" ? "before" : "related to"}{" "}
        <strong>{to}</strong>
      </p>
      {written && <Sentence evidence={written} />}
      <Sentence evidence={suggestion} />
      <p className="muted small">
        {consequenceOf(suggestion)}
        {caution && ` It is not required, because ${caution}.`}
      </p>
      <div className="row">
        <Button look="primary" icon={Check} data-accept onClick={() => accept(app, [suggestion])}>
          Accept
        </Button>
        {alternativesOf(suggestion).map(({ link, icon, tip }, index) => (
          <Button key={index} icon={icon} tip={tip} onClick={() => accept(app, [link])} />
        ))}
        <span className="grow" />
        <Button look="quiet" icon={X} onClick={() => setDismissed(app, [suggestion], true)}>
          Dismiss
        </Button>
      </div>
    </div>
  );
}
