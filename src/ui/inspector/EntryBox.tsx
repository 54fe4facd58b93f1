import { Popover } from "radix-ui";
import { type KeyboardEvent, type ReactNode, useId, useMemo, useState } from "react";
import { useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useUnappliedText } from "../../app/storage/unstored";
import { useApp } from "../../app/use-app";
import type { Subject, Vocabulary } from "../../model";
import { historyMove } from "../editor/history-keys";
import { type Offer, offersFor } from "../editor/offers";
import { type EntryOptions, useEntry } from "./use-entry";

const NONE = -1;
const MOST_SHOWN = 8;

interface EntryBoxProps extends EntryOptions {
  /** The id of the words that explain it. */
  describedBy?: string;
  placeholder?: string;
  vocabulary?: Vocabulary;
  /** Whose text it is, which decides the placeholders that are offered. */
  subject?: Subject;
  isParagraph?: boolean;
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function Refusal({ id, children }: { id?: string; children: string | undefined }): ReactNode {
  return (
    children && (
      <p key={children} ref={bringIntoView} id={id} className="toned small form-refusal" data-tone="bad" role="alert">
        Not applied: {children}
      </p>
    )
  );
}

/** Text that is entered on Enter or on leaving. Refused text stays, with the reason; Escape gives it up. */
export function EntryBox(props: EntryBoxProps): ReactNode {
  const app = useApp();
  const { label, describedBy, value, placeholder, vocabulary, subject, isParagraph } = props;
  const [project, id] = [useProject(), useId()];
  const { draft, problem, ...entry } = useEntry(props);
  const [isOpen, setOpen] = useState(false);
  const [chosen, setChosen] = useState(NONE);
  const text = draft ?? value ?? "";
  useUnappliedText(text !== (value ?? ""));
  const found = useMemo(
    () => (isOpen && vocabulary ? offersFor(project, vocabulary, draft ?? "", subject) : undefined),
    [isOpen, vocabulary, project, draft, subject],
  );
  const offers = found?.offers.slice(0, MOST_SHOWN) ?? [];

  function type(next: string | undefined): void {
    entry.type(next);
    setChosen(NONE);
    setOpen(next !== undefined);
  }

  function enter(typed: string | undefined): Promise<void> {
    setOpen(false);
    return entry.enter(typed);
  }

  function leave(): void {
    setOpen(false);
    reportFailure(app, entry.leave());
  }

  function take({ word }: Offer): void {
    const next = (draft ?? "").slice(0, found?.from) + word;
    type(next);
    if (!word.endsWith(" ")) reportFailure(app, enter(next));
  }

  function actionFor({ key, shiftKey, nativeEvent }: KeyboardEvent): (() => unknown) | undefined {
    const offer = offers[chosen];
    if (offer && (key === "Enter" || key === "Tab")) return () => take(offer);
    if (key === "Enter" && !(isParagraph && shiftKey)) return () => enter(draft);
    if (key === "Escape") return () => (offers.length > 0 ? setOpen(false) : type(undefined));
    if (vocabulary && (key === "ArrowDown" || key === "ArrowUp")) {
      return () => {
        setOpen(true);
        setChosen(Math.max(NONE, Math.min(offers.length - 1, chosen + (key === "ArrowDown" ? 1 : -1))));
      };
    }
    return draft === undefined ? historyMove(app, nativeEvent) : undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.nativeEvent.isComposing ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    reportFailure(app, Promise.resolve(action()));
  }

  const Box = isParagraph ? "textarea" : "input";
  const completing = vocabulary && {
    role: "combobox",
    "aria-expanded": offers.length > 0,
    "aria-controls": offers.length > 0 ? `${id}-offers` : undefined,
    "aria-activedescendant": offers[chosen] && `${id}-${chosen}`,
  };
  return (
    <Popover.Root open={offers.length > 0}>
      <Popover.Anchor className="entry-box">
        <Box
          {...completing}
          className="input"
          aria-label={label}
          aria-invalid={problem !== undefined}
          aria-describedby={problem ? `${id}-problem` : describedBy}
          autoComplete="off"
          spellCheck={isParagraph === true}
          placeholder={placeholder}
          value={text}
          onChange={(event) => type(event.target.value)}
          onClick={() => setOpen(text === "")}
          onBlur={leave}
          onKeyDown={onKeyDown}
        />
      </Popover.Anchor>
      <Refusal id={`${id}-problem`}>{problem}</Refusal>
      <Popover.Portal>
        <Popover.Content
          id={`${id}-offers`}
          className="popup form-offers"
          role="listbox"
          aria-label="Completions"
          align="start"
          sideOffset={2}
          collisionPadding={6}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
        >
          {offers.map((offer, index) => (
            <div
              key={offer.word}
              id={`${id}-${index}`}
              role="option"
              className="popup-item"
              aria-selected={index === chosen}
              tabIndex={-1}
              onMouseDown={() => take(offer)}
            >
              <code>{offer.word}</code>
              <span className="muted small truncate">{offer.hint}</span>
            </div>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
