import { CheckCheck, ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Suggestion } from "../../../analysis";
import { useApp } from "../../../app/use-app";
import { accept, setDismissed, useSuggestions } from "../../suggestions/decisions";
import { SuggestionCard } from "../../suggestions/SuggestionCard";
import { Button } from "../../widgets/Button";
import { nodeId } from "../diagram/diagram";
import { useArrangement } from "../layout/arrangement";
import { boundsOf, centreOf } from "../layout/geometry";
import { reveal, useCamera, visibleArea } from "../navigation/camera";
import { CanvasPopover } from "./CanvasPopover";
import { closePopup, type Popup, useReviewed } from "./popups";

/** Goes through some suggestions on the canvas. Each one that is decided gives way to the next. */
export function SuggestionPopover({ popup }: { popup: Extract<Popup, { type: "suggestions" }> }): ReactNode {
  const app = useApp();
  const { open } = useSuggestions();
  const left = useMemo(() => {
    const ids = new Set(popup.ids);
    return open.filter(({ id }) => ids.has(id));
  }, [open, popup]);
  const [wanted, setWanted] = useState(0);
  const index = Math.min(wanted, left.length - 1);
  const shown: Suggestion | undefined = left[index];
  const body = useRef<HTMLDivElement>(null);
  const placed = useArrangement(({ board }) => board?.placed);
  const ends = [shown?.from, shown?.to].flatMap((name) => placed?.get(nodeId("skill", name ?? "")) ?? []);
  const area = ends.length > 0 ? boundsOf(ends) : visibleArea(app);
  useCamera();

  useLayoutEffect(() => {
    useReviewed.of(app).setState({ id: shown?.id });
    if (!shown) closePopup(app, popup);
    else if (!popup.at) reveal(app, area);
    return () => useReviewed.of(app).setState({ id: undefined });
  }, [shown?.id]);
  // The button that had the keyboard may have gone with the last suggestion.
  useEffect(() => {
    if (shown && document.activeElement === document.body)
      body.current?.querySelector<HTMLElement>("[data-accept]")?.focus();
  }, [shown]);
  if (!shown) return null;

  const step = (by: number): void => setWanted((index + by + left.length) % left.length);
  const onKeyDown = (event: KeyboardEvent): void => {
    const dismiss = (): void => setDismissed(app, [shown], true);
    const keys: Record<string, () => void> = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Delete: dismiss,
      Backspace: dismiss,
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]?.();
  };
  return (
    <CanvasPopover
      label="Suggested link"
      at={popup.at ?? centreOf(area)}
      clearOf={popup.at ? undefined : area}
      focus="[data-accept]"
      onClose={() => closePopup(app, popup)}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the buttons inside. */}
      <div ref={body} className="stack suggestion-popover" onKeyDown={onKeyDown}>
        <div aria-live="polite">
          <SuggestionCard suggestion={shown} />
        </div>
        {left.length > 1 && (
          <div className="row suggestion-pager">
            <Button icon={ChevronLeft} tip="Previous suggestion" repeats onClick={() => step(-1)} />
            <span className="muted small">
              {index + 1} of {left.length}
            </span>
            <Button icon={ChevronRight} tip="Next suggestion" repeats onClick={() => step(1)} />
            <span className="grow" />
            <Button look="quiet" icon={CheckCheck} onClick={() => accept(app, left)}>
              Accept all {left.length}
            </Button>
          </div>
        )}
      </div>
    </CanvasPopover>
  );
}
