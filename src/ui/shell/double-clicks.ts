const CONTROL = "button, a[href], [role=menuitem], [role=option], .scrim";
/** A second press on these means what it says. The canvas's nodes are among them, as they can be pressed. */
const REPEATABLE = "[data-repeats], [aria-pressed], [aria-expanded], [role=switch]";

function actsOnce(target: EventTarget | null): boolean {
  const control = target instanceof Element ? target.closest(CONTROL) : null;
  return control !== null && !control.matches(REPEATABLE);
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double click on a control, or a held Enter, act once. By the second press the control has often gone or
 * changed its meaning, and the press would reach something that the user has not seen. Returns what stops it.
 */
export function ignoreRepeatedPresses(): () => void {
  let firstActsOnce = false;
  function onMouse(event: MouseEvent): void {
    if (event.detail > 1 && (firstActsOnce || actsOnce(event.target))) swallow(event);
    else if (event.type === "mousedown" && event.detail === 1) firstActsOnce = actsOnce(event.target);
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key === "Enter" && event.repeat && actsOnce(event.target)) swallow(event);
  }
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const type of ["mousedown", "click", "dblclick"] as const) addEventListener(type, onMouse, options);
  addEventListener("keydown", onKey, options);
  return () => listening.abort();
}
