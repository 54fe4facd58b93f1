import { Popover } from "radix-ui";
import { Fragment, type MouseEvent, type ReactNode, useEffect, useId, useMemo } from "react";
import type { App } from "../../app/app";
import { openLesson } from "../../app/lessons/lessons";
import { reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { type Explanation, hideTerm } from "./explained-term";
import { GLOSSARY } from "./glossary";
import { useGlossaryTranslation } from "./glossary-translation";
import { Shortcut } from "./Tip";
import type { TermId } from "./terms";
import "./term-card.css";

/** A card reaches no further from its word than this. */
const REACH = 300;
const TYPED_IN = 'input:focus, textarea:focus, [role="listbox"]';

const leaveFocus = (event: Event): void => event.preventDefault();

/** A term's sentence, and its translation if the lessons are in Chinese. */
export function Meaning({ of, children }: { of: TermId; children?: ReactNode }): ReactNode {
  const translation = useGlossaryTranslation();
  return (
    <>
      <p>
        <strong>{GLOSSARY[of].word}.</strong> {GLOSSARY[of].meaning} {children}
      </p>
      {translation && (
        <p lang={translation.language}>
          <strong>{translation.terms[of][0]}：</strong>
          {translation.terms[of][1]}
        </p>
      )}
    </>
  );
}

/** What the card stands outside of: its words, their control, and a field in use nearby with its completions. */
function keptClear({ words, anchor }: Explanation): DOMRect {
  const own = anchor.getBoundingClientRect();
  const isNear = ({ left, right, top, bottom }: DOMRect): boolean =>
    Math.max(left - own.right, own.left - right, top - own.bottom, own.top - bottom) < REACH;
  const others = [...words, ...document.querySelectorAll(TYPED_IN)].map((each) => each.getBoundingClientRect());
  const boxes = [own, ...others.filter(isNear)];
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return new DOMRect(left, top, right - left, bottom - top);
}

function takeLesson(app: App, event: MouseEvent, lesson: string): void {
  // With a modifier, the browser opens the link in another tab.
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  hideTerm(app);
  showDialog(app, undefined);
  reportFailure(app, openLesson(app, lesson));
}

export function MeaningsCard({ words, anchor, by }: Explanation): ReactNode {
  const app = useApp();
  const terms = [...new Set(words.map(({ dataset }) => dataset.term as TermId))];
  const isTranslated = useGlossaryTranslation() !== undefined;
  const shortcut = anchor.closest("[aria-keyshortcuts]")?.getAttribute("aria-keyshortcuts");
  const cardId = useId();
  const anchorRef = useMemo(
    () => ({ current: { contextElement: anchor, getBoundingClientRect: () => keptClear({ words, anchor, by }) } }),
    [words, anchor, by],
  );
  useEffect(() => {
    const isDescribed = anchor.hasAttribute("aria-describedby");
    if (!isDescribed) anchor.setAttribute("aria-describedby", cardId);
    for (const word of words) word.toggleAttribute("data-explained", true);
    return () => {
      if (!isDescribed) anchor.removeAttribute("aria-describedby");
      for (const word of words) word.removeAttribute("data-explained");
    };
  }, [words, anchor, cardId]);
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
          onEscapeKeyDown={() => hideTerm(app)}
        >
          {terms.map((term, index) => (
            <Fragment key={term}>
              <Meaning of={term}>{index === 0 && shortcut && <Shortcut keys={shortcut} />}</Meaning>
              <p className="row">
                <a
                  href={`#lesson=${GLOSSARY[term].lesson}`}
                  onClick={(event) => takeLesson(app, event, GLOSSARY[term].lesson)}
                >
                  Take the lesson
                </a>
                <span className="grow muted small">{index === 0 && isTranslated && "Translated by a model"}</span>
                {index === 0 && <kbd>F1</kbd>}
              </p>
            </Fragment>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
