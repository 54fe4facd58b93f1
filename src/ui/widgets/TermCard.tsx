import { Popover } from "radix-ui";
import { type MouseEvent, type ReactNode, useEffect, useId, useMemo } from "react";
import { openLesson } from "../../app/lessons";
import { reportFailure } from "../../app/notices";
import { type ExplainedTerm, hideTerm, useExplainedTerm, watchTerms } from "./explained-term";
import { GLOSSARY } from "./glossary";
import { useGlossaryTranslation } from "./glossary-translation";
import { Shortcut } from "./Tip";
import "./term-card.css";

const leaveFocus = (event: Event): void => event.preventDefault();

function Card({ id, anchor, by }: ExplainedTerm): ReactNode {
  const { word, meaning, lesson } = GLOSSARY[id];
  const translation = useGlossaryTranslation();
  const shortcut = anchor.closest("[aria-keyshortcuts]")?.getAttribute("aria-keyshortcuts");
  const cardId = useId();
  const anchorRef = useMemo(() => ({ current: anchor }), [anchor]);
  useEffect(() => {
    if (anchor.hasAttribute("aria-describedby")) return;
    anchor.setAttribute("aria-describedby", cardId);
    return () => anchor.removeAttribute("aria-describedby");
  }, [anchor, cardId]);
  function takeLesson(event: MouseEvent): void {
    // With a modifier, the browser opens the link in another tab.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    hideTerm();
    reportFailure(openLesson(lesson));
  }
  return (
    <Popover.Root open>
      <Popover.Anchor virtualRef={anchorRef} />
      <Popover.Portal>
        <Popover.Content
          id={cardId}
          role="tooltip"
          className="term-card"
          data-by={by}
          side="top"
          sideOffset={6}
          collisionPadding={8}
          hideWhenDetached
          onOpenAutoFocus={leaveFocus}
          onCloseAutoFocus={leaveFocus}
          onEscapeKeyDown={hideTerm}
        >
          <p>
            <strong>{word}.</strong> {meaning} {shortcut && <Shortcut keys={shortcut} />}
          </p>
          {translation && (
            <p lang={translation.language}>
              <strong>{translation.terms[id][0]}：</strong>
              {translation.terms[id][1]}
            </p>
          )}
          <p className="row">
            <a href={`#lesson=${lesson}`} onClick={takeLesson}>
              Take the lesson
            </a>
            <span className="grow muted small">{translation && "Translated by a model"}</span>
            <kbd>F1</kbd>
          </p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Explains whichever term is under the pointer or has the focus. The page has one. */
export function TermCard(): ReactNode {
  const shown = useExplainedTerm((state) => state.shown);
  useEffect(watchTerms, []);
  return shown && <Card key={shown.id} {...shown} />;
}
