import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.link, tags.tagName], color: "var(--accent)" },
  { tag: [tags.string, tags.monospace], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.labelName], color: "var(--warn)" },
  { tag: [tags.comment, tags.meta, tags.punctuation, tags.processingInstruction], color: "var(--ink-soft)" },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

const CONTROL = { border: "1px solid var(--line-strong)", borderRadius: "var(--radius)", color: "var(--ink)" };
const severity = (name: string, tone: string): Record<string, Record<string, string>> => ({
  [`.cm-lintRange-${name}`]: { backgroundImage: "none", textDecoration: `underline wavy var(--${tone}) 1px` },
  [`.cm-diagnostic-${name}`]: { borderLeft: `3px solid var(--${tone})` },
});

/** Every colour is a token, so the one theme serves light and dark. */
const THEME = EditorView.theme({
  "&": { fontSize: "11.5px" },
  // Not on "&", which also styles the tooltips' holder at the end of the page.
  "&.cm-editor": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "18px" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--ink-soft)" },
  ".cm-gutter-lint": { width: "14px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "3px 1px" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--accent) 9%, transparent)" },
  ".cm-searchMatch": { background: "var(--warn-soft)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--warn)" },
  ".cm-specialChar": { color: "var(--bad)" },
  ".cm-panels": { borderColor: "var(--line)", background: "var(--sunken)", color: "var(--ink)" },
  ".cm-textfield": { ...CONTROL, background: "var(--surface)", fontSize: "var(--text-s)" },
  ".cm-button": { ...CONTROL, background: "var(--raised)", fontSize: "var(--text-s)" },
  ".cm-tooltip": {
    ...CONTROL,
    maxWidth: "420px",
    overflow: "hidden",
    background: "var(--raised)",
    boxShadow: "var(--shadow-l)",
    font: "var(--text-m) / 1.45 var(--font)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "200px", font: "11.5px var(--font-mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent-soft)",
    color: "var(--ink)",
  },
  ".cm-completionDetail": { color: "var(--ink-soft)", font: "var(--text-s) var(--font)" },
  ".cm-diagnostic": { padding: "6px 8px" },
  ".cm-diagnosticAction": { ...CONTROL, display: "block", margin: "6px 0 0", background: "var(--sunken)" },
  ".cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]": {
    background: "var(--accent-soft)",
    color: "var(--ink)",
  },
  ...severity("error", "bad"),
  ...severity("warning", "warn"),
  ...severity("info", "info"),
});

export const EDITOR_THEME: Extension = [THEME, syntaxHighlighting(HIGHLIGHTS)];
