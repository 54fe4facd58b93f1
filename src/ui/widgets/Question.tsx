import { type ReactNode, useState } from "react";
import type { App } from "../../app/app";
import { appStore } from "../../app/app-store";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

export interface Question {
  title: string;
  description?: string;
  /** The label of the button that goes ahead. */
  verb: string;
  /** The label of the button that backs out, in a language other than English. */
  cancel?: string;
  /** Asks for text; without it, the question is a confirmation. `check` gives what is wrong with an answer. */
  field?: { label: string; initial: string; check?(text: string): string | undefined };
}

const useQuestion = appStore<{ asked?: Question & { answer(text: string | undefined): void } }>(() => ({}));

/** Gives the answer, or undefined if the user backs out. */
export function ask(app: App, question: Question): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answer = (text: string | undefined): void => {
      useQuestion.of(app).setState({ asked: undefined });
      resolve(text);
    };
    useQuestion.of(app).setState({ asked: { ...question, answer } });
  });
}

function QuestionDialog({
  title,
  description,
  verb,
  cancel = "Cancel",
  field,
  answer,
}: Question & { answer(text?: string): void }): ReactNode {
  const [text, setText] = useState(field?.initial ?? "");
  const isBlank = field !== undefined && text.trim() === "";
  const problem = isBlank ? undefined : field?.check?.(text.trim());
  return (
    <Dialog title={title} description={description} onClose={() => answer()}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          answer(text.trim());
        }}
      >
        {field && (
          <label className="field">
            <span>{field.label}</span>
            <input className="input" value={text} onChange={(event) => setText(event.target.value)} />
          </label>
        )}
        {problem && (
          <p className="toned" data-tone="bad" role="alert">
            {problem}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={() => answer()}>{cancel}</Button>
          <Button type="submit" look={field ? "primary" : "danger"} disabled={isBlank || problem !== undefined}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function Questions(): ReactNode {
  const asked = useQuestion((state) => state.asked);
  return asked && <QuestionDialog key={asked.title} {...asked} />;
}
