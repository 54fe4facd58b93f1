import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useRenderedViews } from "../../app/model/context";
import { showForm } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, plural, type View } from "../../model";
import type { RenderedView } from "../../workers/context/context-host";
import { Button } from "../widgets/Button";
import { CopyButton } from "../widgets/CopyButton";
import { Empty } from "../widgets/Section";
import { Gauge, Pending } from "./parts";

const MOST_LINES = 1000;
const MEANING = "A view is the part of the world that one reader, such as a model or a safety check, is shown.";

function describeView({ keys, layers, relevantToGoal }: View): string {
  const parts = [
    ...(relevantToGoal ? ["what the goal needs"] : []),
    ...layers.map((layer) => `the ${layer} layer`),
    ...keys,
  ];
  return `Shows ${parts.join(", ") || "every fact"}`;
}

function ViewCard({ view, text, tokens, dropped }: RenderedView): ReactNode {
  const app = useApp();
  const { name, budgetTokens: budget } = view;
  const lines = text.split(/(?<=\n)/);
  return (
    <section className="context-view" aria-label={`View ${name}`}>
      <div className="row">
        <h3 className="grow truncate" title={name}>
          {name}
        </h3>
        <CopyButton what={`the view ${name}`} text={text} />
        <Button icon={Pencil} tip={`Edit the view ${name}`} onClick={() => showForm(app, { kind: "view", id: name })} />
      </div>
      <p className="muted small truncate" title={describeView(view)}>
        {describeView(view)}
      </p>
      {budget !== undefined && <Gauge label={name} tokens={tokens} budget={budget} dropped={dropped} />}
      <p className="small figures">
        {budget === undefined
          ? `${plural(tokens, "token")}, no budget`
          : `${figure(tokens)} of ${plural(budget, "token")}`}
        {" · "}
        <span className="toned" data-tone={dropped > 0 ? "warn" : "neutral"}>
          {dropped > 0 ? `${plural(dropped, "fact")} left out` : "nothing left out"}
        </span>
      </p>
      {text === "" ? (
        <Empty>
          {dropped > 0 ? "Nothing fits. Raise the budget." : "No fact matches. Edit the view, or choose a goal."}
        </Empty>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <pre role="document" className="scroll plain-text context-prompt" aria-label={`Text of ${name}`} tabIndex={0}>
          {lines.slice(0, MOST_LINES).map((line) => (
            <span key={line} data-line="fact">
              {line}
            </span>
          ))}
        </pre>
      )}
      {lines.length > MOST_LINES && (
        <p className="muted small">
          The first {figure(MOST_LINES)} of {plural(lines.length, "line")}. Copying takes all.
        </p>
      )}
    </section>
  );
}

export function ViewsTab(): ReactNode {
  const { value: views, failure } = useRenderedViews();
  if (!views) return <Pending failure={failure} />;
  if (views.length === 0) return <Empty>{MEANING} This project has none yet: choose Add a view.</Empty>;
  return (
    <div className="pane">
      <p className="context-note muted small">{MEANING}</p>
      <div className="context-views">
        {views.map((rendered) => (
          <ViewCard key={rendered.view.name} {...rendered} />
        ))}
      </div>
    </div>
  );
}
