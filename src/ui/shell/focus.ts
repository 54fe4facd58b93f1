import type { App } from "../../app/app";
import { focusCanvas } from "../graph/navigation/camera";

/** What opens over or beside the rest, and closes again. */
const LAYER = "[role=dialog], .popup, [data-closable], body";
const PANELS =
  ".top-bar, .lesson-column, .split-part:not(:has(.split-part)), .drawer[data-open=false], .scrubber, .learn";
const CONTROLS = "button, a[href], input, select, textarea, [contenteditable], [tabindex='0']";

/** The last element to have the focus in a layer, then its ancestors there. */
interface Visit {
  layer: Element;
  path: HTMLElement[];
}

const isEnabled = (element: Element): boolean =>
  !element.matches(":disabled, :is([inert], [hidden]), :is([inert], [hidden]) *");
const isUsable = (element: Element): boolean => isEnabled(element) && element.getClientRects().length > 0;

function visitOf(element: HTMLElement): Visit {
  const layer = element.closest(LAYER) ?? document.body;
  const path = [];
  for (let at: HTMLElement | null = element; at && layer.contains(at); at = at.parentElement) path.push(at);
  return { layer, path };
}

function focusEvenIfPlain(element: HTMLElement): void {
  if (!element.matches(`${CONTROLS}, [tabindex]`)) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: true });
}

/**
 * A browser drops the focus when its element goes or is disabled. For someone at the keyboard, this puts it back where
 * it was before a layer opened, or else on what surrounded the element. Returns what stops it.
 */
export function keepFocus(app: App): () => void {
  let visits: Visit[] = [];
  let standIn: HTMLElement | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function restore(): void {
    timer = undefined;
    const [last] = visits;
    const active = document.activeElement ?? document.body;
    // Menus and popovers hand the focus back themselves.
    if (!last || last.layer.matches(".popup")) return;
    // This runs after every change, so the usual case must not force a layout.
    if (active !== standIn && (active === document.body ? isUsable(last.path[0] ?? active) : isEnabled(active))) return;
    const path = visits.find(({ layer }) => layer.isConnected)?.path ?? [];
    const target = path.find(isUsable);
    if (target === active) return;
    standIn = target === path[0] ? undefined : target;
    if (target && !standIn?.closest(".graph-canvas")) focusEvenIfPlain(target);
    else focusCanvas(app);
  }

  function noteFocus({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement) || target === standIn) return;
    standIn = undefined;
    const visit = visitOf(target);
    visits = [visit, ...visits.filter(({ layer }) => layer !== visit.layer && layer.isConnected)];
  }

  // After the change's own effects, which may have a better place for the focus.
  const observer = new MutationObserver(() => {
    if (timer === undefined) timer = setTimeout(restore);
  });
  const changes = { subtree: true, childList: true, attributeFilter: ["disabled", "inert"] };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("focusin", noteFocus, options);
  document.addEventListener("keydown", () => observer.observe(document.body, changes), options);
  document.addEventListener("pointerdown", () => observer.disconnect(), options);
  return () => {
    listening.abort();
    observer.disconnect();
    clearTimeout(timer);
  };
}

export function focusPanel(direction: 1 | -1): void {
  if (document.querySelector(".dialog")) return;
  const panels = [...document.querySelectorAll<HTMLElement>(PANELS)];
  const current = panels.findIndex((panel) => panel.contains(document.activeElement));
  const panel = panels.at((current < 0 ? Math.min(0, direction) : current + direction) % panels.length);
  const controls = [...(panel?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])];
  const target = controls.find((control) => control.tabIndex >= 0 && isUsable(control)) ?? panel;
  if (target) focusEvenIfPlain(target);
}
