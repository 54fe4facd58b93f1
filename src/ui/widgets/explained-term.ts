import { create } from "zustand";
import type { TermId } from "./glossary";

const OPEN_AFTER_MS = 350;
/** Long enough to move the pointer from the word to its card. */
const CLOSE_AFTER_MS = 300;

export interface ExplainedTerm {
  id: TermId;
  anchor: HTMLElement;
  by: "pointer" | "focus";
}

export const useExplainedTerm = create<{ shown: ExplainedTerm | undefined }>(() => ({ shown: undefined }));

let timer: ReturnType<typeof setTimeout> | undefined;
let hovered: Element | null = null;

function show(shown: ExplainedTerm | undefined, afterMs = 0): void {
  clearTimeout(timer);
  if (afterMs > 0) timer = setTimeout(() => show(shown), afterMs);
  else useExplainedTerm.setState({ shown: shown?.anchor.isConnected ? shown : undefined });
}

const current = (): ExplainedTerm | undefined => useExplainedTerm.getState().shown;
const closest = (target: EventTarget | null, selector: string): HTMLElement | null =>
  target instanceof Element ? target.closest<HTMLElement>(selector) : null;
const isInCard = (target: EventTarget | null): boolean => closest(target, ".term-card") !== null;

function termAt(anchor: HTMLElement | null, by: ExplainedTerm["by"]): ExplainedTerm | undefined {
  const id = anchor?.dataset.term ?? anchor?.dataset.termOnFocus;
  return anchor && id ? { id: id as TermId, anchor, by } : undefined;
}

/** If the focus is in the card, it goes back to where it came from. */
export function hideTerm(): void {
  if (isInCard(document.activeElement)) current()?.anchor.focus();
  show(undefined);
}

/** A row's button is stretched over the whole row, so its words lie underneath. */
function pointedAt({ target, clientX, clientY }: PointerEvent): HTMLElement | null {
  const row = closest(target, ".list-row");
  const under = row ? document.elementsFromPoint(clientX, clientY) : [];
  return closest(under.find((each) => each.matches("[data-term]")) ?? target, "[data-term], .term-card");
}

function onPointerMove(event: PointerEvent): void {
  const over = pointedAt(event);
  if (over === hovered || event.buttons !== 0) return;
  hovered = over;
  if (isInCard(over) || over === current()?.anchor) clearTimeout(timer);
  else if (over) show(termAt(over, "pointer"), OPEN_AFTER_MS);
  else if (current()?.by === "focus") clearTimeout(timer);
  else show(undefined, CLOSE_AFTER_MS);
}

function onFocusIn({ target }: FocusEvent): void {
  if (isInCard(target)) return;
  const isByKeyboard = target instanceof HTMLElement && target.matches(":focus-visible");
  show(isByKeyboard ? termAt(target, "focus") : undefined);
}

function onFocusOut({ relatedTarget }: FocusEvent): void {
  if (relatedTarget === null && current()?.by === "focus") show(undefined);
}

/** A touch screen has no hover, so a word that does nothing else explains itself when pressed. */
function onClick({ target }: MouseEvent): void {
  if (!isInCard(target)) show(termAt(closest(target, ".term"), "pointer"));
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, target } = event;
  const link = document.querySelector<HTMLElement>(".term-card a");
  if (isInCard(target)) {
    // Tab then goes on from the word, as if the card had never been there.
    if (key === "Tab") hideTerm();
  } else if (link && (key === "F1" || (key === "Enter" && closest(target, ".term")))) {
    event.preventDefault();
    link.focus();
  } else if (key !== "Escape" && key !== "Shift") show(undefined);
}

/**
 * One set of listeners serves the page, so a tab, a row or a badge needs only `data-term`, and gains no tab stop.
 * `data-term-on-focus` is for the control of a row whose word sits beside it.
 */
export function watchTerms(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("pointermove", onPointerMove, options);
  document.addEventListener("focusin", onFocusIn, options);
  document.addEventListener("focusout", onFocusOut, options);
  document.addEventListener("click", onClick, options);
  document.addEventListener("keydown", onKeyDown, options);
  return () => listening.abort();
}
