import { type App, perApp } from "../../app/app";
import { appStore } from "../../app/app-store";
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

export const useExplainedTerm = appStore<{ shown: Explanation | undefined }>(() => ({ shown: undefined }));

const stateOf = perApp(() => ({
  timer: undefined as ReturnType<typeof setTimeout> | undefined,
  hovered: null as Element | null,
  focusBeforeCard: undefined as HTMLElement | undefined,
}));

const current = (app: App): Explanation | undefined => useExplainedTerm.of(app).getState().shown;
const closest = (target: EventTarget | null, selector: string): HTMLElement | null =>
  target instanceof Element ? target.closest<HTMLElement>(selector) : null;
const isInCard = (target: EventTarget | null): boolean => closest(target, ".term-card") !== null;

function after(app: App, ms: number, run: () => void): void {
  const state = stateOf(app);
  clearTimeout(state.timer);
  state.timer = setTimeout(run, ms);
}

function explain(app: App, anchor: HTMLElement | null, by: Explanation["by"] = "pointer"): void {
  clearTimeout(stateOf(app).timer);
  const words = anchor?.isConnected ? (by === "focus" ? wordsOf(anchor) : [anchor]) : [];
  useExplainedTerm.of(app).setState({ shown: anchor && words.length > 0 ? { words, anchor, by } : undefined });
}

/** If the focus is in the card, it goes back to where it came from. */
export function hideTerm(app: App): void {
  if (isInCard(document.activeElement)) stateOf(app).focusBeforeCard?.focus();
  explain(app, null);
}

/** A row's button is stretched over the whole row, so its words lie underneath. */
function pointedAt({ target, clientX, clientY }: PointerEvent): HTMLElement | null {
  const row = closest(target, ".list-row");
  const under = row ? document.elementsFromPoint(clientX, clientY) : [];
  return closest(under.find((each) => each.matches("[data-term]")) ?? target, "[data-term], .term-card");
}

function onPointerMove(app: App, event: PointerEvent): void {
  const state = stateOf(app);
  const over = pointedAt(event);
  if (over === state.hovered || event.buttons !== 0) return;
  state.hovered = over;
  if (isInCard(over) || over === current(app)?.anchor) clearTimeout(state.timer);
  else if (over) after(app, OPEN_AFTER_MS, () => explain(app, over));
  else if (current(app)?.by === "focus") clearTimeout(state.timer);
  else after(app, CLOSE_AFTER_MS, () => hideTerm(app));
}

/** Leaves the timer alone: the key that moved the focus has just set it. */
function onFocusOut(app: App, { relatedTarget }: FocusEvent): void {
  if (current(app) && !isInCard(relatedTarget)) useExplainedTerm.of(app).setState({ shown: undefined });
}

/** A touch screen has no hover, so a word that does nothing else explains itself when pressed. */
function onClick(app: App, { target }: MouseEvent): void {
  if (!isInCard(target)) explain(app, closest(target, ".term[data-term]"));
}

/** A dialog's hold on the focus is lifted by a card, and returns only a moment after the card has gone. */
function keepFocusInDialog(): void {
  const from = document.activeElement as HTMLElement;
  const dialog = closest(from, ".dialog");
  if (dialog) setTimeout(() => dialog.contains(document.activeElement) || from.focus());
}

function onKeyDown(app: App, event: KeyboardEvent): void {
  const { key, target, shiftKey } = event;
  const links = [...document.querySelectorAll<HTMLElement>(".term-card a")];
  const from = focusedControl();
  if (isInCard(target)) {
    // Past its links, Tab goes on from the word, as if the card had never been there.
    if (key !== "Tab" || (target !== links.at(shiftKey ? 0 : -1) && links.includes(target as HTMLElement))) return;
    hideTerm(app);
  } else if (key === "F1" || (key === "Enter" && closest(target, ".term[data-term]"))) {
    stateOf(app).focusBeforeCard = target as HTMLElement;
    if (links[0]) links[0].focus();
    else explain(app, from, "focus");
    if (current(app)) event.preventDefault();
    return;
  } else if (key === "Shift" || (key === "Escape" && links[0])) return;
  if (key === "Tab" && links[0]) keepFocusInDialog();
  explain(app, null);
  // Only a move by the user brings a card: not a dialog that opens, nor the caret in a field.
  if (MOVING_KEY.test(key))
    after(app, REST_MS, () => focusedControl() !== from && explain(app, focusedControl(), "focus"));
}

/** One set of listeners serves the page, so a word needs only `data-term`. */
export function watchTerms(app: App): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("pointermove", (event) => onPointerMove(app, event), options);
  document.addEventListener("focusout", (event) => onFocusOut(app, event), options);
  document.addEventListener("click", (event) => onClick(app, event), options);
  document.addEventListener("keydown", (event) => onKeyDown(app, event), options);
  return () => listening.abort();
}
