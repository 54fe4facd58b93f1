import { Command as Cmdk } from "cmdk";
import { type ReactNode, useState } from "react";
import { reportFailure } from "../../../app/shell/notices";
import { useApp } from "../../../app/use-app";
import { figure } from "../../../model";
import { Dialog } from "../../widgets/Dialog";
import { type Choice, closePopup, type Popup } from "./popups";

const MOST_SHOWN = 50;

/** With a query, the shortest come first, so that a whole name beats those that contain it. */
function matching(choices: readonly Choice[], query: string): readonly Choice[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return choices;
  return choices
    .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => a.label.length - b.label.length);
}

export function Picker({ popup }: { popup: Popup & { type: "picker" } }): ReactNode {
  const app = useApp();
  const [query, setQuery] = useState("");
  const found = matching(popup.choices, query);
  const choose = ({ run }: Choice): void => {
    closePopup(app, popup);
    reportFailure(app, Promise.resolve().then(run));
  };
  return (
    <Dialog title={popup.title} onClose={() => closePopup(app, popup)}>
      <Cmdk label={popup.title} shouldFilter={false}>
        <Cmdk.Input value={query} onValueChange={setQuery} placeholder={popup.placeholder} />
        <Cmdk.List>
          <Cmdk.Empty>
            {query ? "Nothing matches. Try fewer words." : "There is nothing to choose yet. Add a skill or fact first."}
          </Cmdk.Empty>
          {found.slice(0, MOST_SHOWN).map((choice) => (
            <Cmdk.Item
              key={`${choice.hint} ${choice.label}`}
              value={`${choice.hint} ${choice.label}`}
              onSelect={() => choose(choice)}
            >
              <span className="grow truncate">{choice.label}</span>
              <span className="muted small">{choice.hint}</span>
            </Cmdk.Item>
          ))}
        </Cmdk.List>
      </Cmdk>
      {found.length > MOST_SHOWN && (
        <p className="muted small">
          The first {MOST_SHOWN} of {figure(found.length)}. Type more to narrow them down.
        </p>
      )}
    </Dialog>
  );
}
