/** Embeddings, overrides and isolates: each changes the direction of all the text that follows it. */
const CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;
/** The text of these is a value, which may be written to a file. */
const VALUES = "[contenteditable], textarea, option:not([value])";

export const withoutBidiControls = (text: string): string => text.replace(CONTROLS, "\uFFFD");

function mend(node: Node | null): void {
  if (!node?.nodeValue || node.nodeValue.search(CONTROLS) < 0 || node.parentElement?.closest(VALUES)) return;
  node.nodeValue = withoutBidiControls(node.nodeValue);
}

function mendWithin(root: Node): void {
  const walker = document.createTreeWalker(root);
  for (let node: Node | null = root; node; node = walker.nextNode()) {
    mend(node instanceof Element ? node.getAttributeNode("title") : node);
  }
}

/**
 * Names from users' files are put into sentences in every folder, so the controls are replaced in the one place that
 * all of those reach: the page, before it is painted. The data keeps them.
 */
export function showBidiControlsAsMarks(): void {
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === "childList") addedNodes.forEach(mendWithin);
      else mendWithin(target);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["title"] });
}
