/** Presses Cancel once the bar has moved, which a click from outside the page could miss. Runs in the page. */
export function cancelMidway(label: string) {
  const observer = new MutationObserver(() => {
    const bar = document.querySelector<HTMLProgressElement>(`progress[aria-label="${label}"]`);
    if (!bar?.value || bar.value === 1) return;
    observer.disconnect();
    bar.parentElement.querySelector("button").click();
  });
  observer.observe(document, { attributes: true, subtree: true });
}

/** Presses Cancel the moment it is offered, even on a bar that never moves. Runs in the page. */
export function cancelAtOnce(label: string) {
  const observer = new MutationObserver(() => {
    const bar = document.querySelector(`progress[aria-label="${label}"]`);
    if (!bar) return;
    observer.disconnect();
    bar.parentElement.querySelector("button").click();
  });
  observer.observe(document, { childList: true, subtree: true });
}
