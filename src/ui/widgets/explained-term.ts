import { create } from "zustand";
import { focusedControl, wordsOf } from "./term-controls";

const OPEN_AFTER_MS = 350;
/** Longer than someone stays who is only passing through. */
const REST_MS = 700;
/** Long enough to move the pointer from the word to its card. */
const CLOSE_AFTER_MS = 300;
const MOVING_KEY = /^(Tab|Arrow.+|Home|End|F6)$/;

export interface Explanation {
  /** Each has a `data-term`. */
  words: HTMLElement[];
  /** The word under the pointer, or the control that has the focus. */
  anchor: HTMLElement;
  by: "pointer" | "focus";
}

export const useExplainedTerm = create<{ shown: Explanation | undefined }>(() => ({ shown: undefined }));

let timer: ReturnType<typeof setTimeout> | undefined;
let hovered: Element | null = null;

const current = (): Explanation | undefined => useExplainedTerm.getState().shown;
const closest = (target: EventTarget | null, selector: string): HTMLElement | null =>
  target instanceof Element ? target.closest<HTMLElement>(selector) : null;
const isInCard = (target: EventTarget | null): boolean => closest(target, ".term-card") !== null;

function after(ms: number, run: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(run, ms);
}

function explain(anchor: HTMLElement | null, by: Explanation["by"] = "pointer"): void {
  clearTimeout(timer);
  const words = anchor?.isConnected ? (by === "focus" ? wordsOf(anchor) : [anchor]) : [];
  useExplainedTerm.setState({ shown: anchor && words.length > 0 ? { words, anchor, by } : undefined });
}

let focusBeforeCard: HTMLElement | undefined;

/** If the focus is in the card, it goes back to where it came from. */
export function hideTerm(): void {
  if (isInCard(document.activeElement)) focusBeforeCard?.focus();
  explain(null);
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
  else if (over) after(OPEN_AFTER_MS, () => explain(over));
  else if (current()?.by === "focus") clearTimeout(timer);
  else after(CLOSE_AFTER_MS, hideTerm);
}

/** Leaves the timer alone: the key that moved the focus has just set it. */
function onFocusOut({ relatedTarget }: FocusEvent): void {
  if (current() && !isInCard(relatedTarget)) useExplainedTerm.setState({ shown: undefined });
}

/** A touch screen has no hover, so a word that does nothing else explains itself when pressed. */
function onClick({ target }: MouseEvent): void {
  if (!isInCard(target)) explain(closest(target, ".term[data-term]"));
}

/** A dialog's hold on the focus is lifted by a card, and returns only a moment after the card has gone. */
function keepFocusInDialog(): void {
  const from = document.activeElement as HTMLElement;
  const dialog = closest(from, ".dialog");
  if (dialog) setTimeout(() => dialog.contains(document.activeElement) || from.focus());
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, target, shiftKey } = event;
  const links = [...document.querySelectorAll<HTMLElement>(".term-card a")];
  const from = focusedControl();
  if (isInCard(target)) {
    // Past its links, Tab goes on from the word, as if the card had never been there.
    if (key !== "Tab" || (target !== links.at(shiftKey ? 0 : -1) && links.includes(target as HTMLElement))) return;
    hideTerm();
  } else if (key === "F1" || (key === "Enter" && closest(target, ".term[data-term]"))) {
    focusBeforeCard = target as HTMLElement;
    if (links[0]) links[0].focus();
    else explain(from, "focus");
    if (current()) event.preventDefault();
    return;
  } else if (key === "Shift" || (key === "Escape" && links[0])) return;
  if (key === "Tab" && links[0]) keepFocusInDialog();
  explain(null);
  // Only a move by the user brings a card: not a dialog that opens, nor the caret in a field.
  if (MOVING_KEY.test(key)) after(REST_MS, () => focusedControl() !== from && explain(focusedControl(), "focus"));
}

/** One set of listeners serves the page, so a word needs only `data-term`. */
export function watchTerms(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("pointermove", onPointerMove, options);
  document.addEventListener("focusout", onFocusOut, options);
  document.addEventListener("click", onClick, options);
  document.addEventListener("keydown", onKeyDown, options);
  return () => listening.abort();
}
