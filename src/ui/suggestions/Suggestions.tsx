import { Check, CheckCheck, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SkillLink, Suggestion } from "../../analysis";
import { useAnalysis } from "../../app/project/analysis";
import { showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { Empty } from "../widgets/Section";
import { Segmented } from "../widgets/Segmented";
import { VirtualList } from "../widgets/VirtualList";
import { alternativesOf } from "./choices";
import { accept, setDismissed, useSuggestions } from "./decisions";
import { Quote } from "./Quote";
import { sourceOf } from "./SuggestionCard";
import "./suggestions.css";

type Shelf = SkillLink["kind"] | "dismissed";

const SHELVES: Record<Shelf, { title: string; meaning: string }> = {
  before: { title: "Required order", meaning: "The second skill will wait until the first is done." },
  file: { title: "Files", meaning: "Each file becomes a fact. A skill waits for it unless it is optional." },
  related: { title: "Related", meaning: "Only a cross-reference: neither skill waits for the other." },
  dismissed: { title: "Dismissed", meaning: "Hidden in this browser. Your files are unchanged." },
};

function Choices({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const app = useApp();
  return (
    <>
      <Button icon={Check} onClick={() => accept(app, [suggestion])}>
        Accept
      </Button>
      {alternativesOf(suggestion).map(({ link, icon, tip }) => (
        <Button key={tip} icon={icon} tip={tip} onClick={() => accept(app, [link])} />
      ))}
      <Button icon={X} tip="Dismiss" onClick={() => setDismissed(app, [suggestion], true)} />
    </>
  );
}

function Row({ suggestion, isDismissed }: { suggestion: Suggestion; isDismissed: boolean }): ReactNode {
  const app = useApp();
  const { kind, from, to, file, quote, place, caution } = suggestion;
  const sentence = quote.before + quote.name + quote.after;
  return (
    <div className="list-row suggestion">
      <div className="two-lines grow">
        <span className="truncate" title={caution}>
          <Link kind="skill" id={from} />{" "}
          {file ? `writes ${file.path} for` : kind === "before" ? "before" : "related to"} <Link kind="skill" id={to} />
          {file?.isOptional && <span className="muted small"> · optional</span>}
          {caution && <span className="muted small"> · not required: {caution}</span>}
        </span>
        <button
          type="button"
          className="suggestion-quote muted small"
          title={`${place.file}:${place.line}\n${sentence}`}
          onClick={() => showFile(app, place)}
        >
          <Quote quote={quote} />
          <span className="suggestion-line">{sourceOf(suggestion)}</span>
        </button>
      </div>
      {isDismissed ? (
        <Button icon={Undo2} onClick={() => setDismissed(app, [suggestion], false)}>
          Bring back
        </Button>
      ) : (
        <Choices suggestion={suggestion} />
      )}
    </div>
  );
}

export function Suggestions(): ReactNode {
  const app = useApp();
  const { open, dismissed } = useSuggestions();
  const isCurrent = useAnalysis((analysis) => analysis.isCurrent);
  const [chosen, choose] = useState<Shelf>("before");
  const shelves: Record<Shelf, Suggestion[]> = {
    before: open.filter(({ kind }) => kind === "before"),
    file: open.filter(({ kind }) => kind === "file"),
    related: open.filter(({ kind }) => kind === "related"),
    dismissed,
  };
  const stocked = (Object.keys(SHELVES) as Shelf[]).filter((name) => shelves[name].length > 0);
  const shelf = stocked.includes(chosen) ? chosen : stocked[0];
  if (shelf === undefined) {
    return (
      <Empty>
        {isCurrent
          ? "No links to suggest. When one skill's text names another, as in “run this after read-resume”, the link is offered here."
          : "Reading the skills…"}
      </Empty>
    );
  }
  const shown = shelves[shelf];
  const options = Object.fromEntries(stocked.map((name) => [name, `${SHELVES[name].title} (${shelves[name].length})`]));
  return (
    <>
      <div className="bar">
        <Segmented
          label="Kind of suggestion"
          value={shelf}
          options={options as Record<Shelf, string>}
          onChange={choose}
        />
        <p className="grow truncate muted small">{SHELVES[shelf].meaning}</p>
        {shelf !== "dismissed" && (
          <Button look="primary" icon={CheckCheck} onClick={() => accept(app, shown)}>
            Accept all
          </Button>
        )}
        <Button look="quiet" onClick={() => setDismissed(app, shown, shelf !== "dismissed")}>
          {shelf === "dismissed" ? "Bring all back" : "Dismiss all"}
        </Button>
      </div>
      <VirtualList key={shelf} label="Suggestions" count={shown.length} rowHeight={40}>
        {(index) => <Row suggestion={shown[index] as Suggestion} isDismissed={shelf === "dismissed"} />}
      </VirtualList>
    </>
  );
}
