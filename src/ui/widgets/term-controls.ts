const CONTROL = ':is(button, a[href], input, select, textarea, [tabindex="0"], [role^=menuitem]):not(:disabled)';

/** The control whose focus explains a word: the one that holds it, or else the first in the smallest part around it. */
function controlOf(word: Element): Element | undefined {
  for (let part: Element | null = word; part; part = part.parentElement) {
    const control = part.matches(CONTROL) ? part : part.querySelector(CONTROL);
    if (control) return control;
  }
  return undefined;
}

/** Every word has a control, so none is left to the pointer alone, and none needs a tab stop of its own. */
export const wordsOf = (control: Element): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>("[data-term]")].filter(
    (word) => controlOf(word) === control && word.getClientRects().length > 0,
  );

/** The graph keeps the focus while the arrow keys move its selection, so there the selected node stands in. */
export function focusedControl(): HTMLElement | null {
  const active = document.activeElement as HTMLElement | null;
  return active?.role === "application" ? active.querySelector('[aria-pressed="true"]') : active;
}
