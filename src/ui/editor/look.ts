import { json } from "@codemirror/lang-json";
import { markdown } from "@codemirror/lang-markdown";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { EDITOR_THEME } from "./theme";

const INDENTS = new MatchDecorator({
  regexp: /^ +(?=\S)/g,
  decorate(add, from, to) {
    const hang = to - from + 2;
    add(
      from,
      from,
      Decoration.line({ attributes: { style: `padding-left: calc(${hang}ch + 6px); text-indent: -${hang}ch` } }),
    );
  },
});

/** Indentation is meaning in YAML, so a wrapped line must not start again at the margin. */
const HANGING_INDENT = ViewPlugin.define(
  (view) => ({
    lines: INDENTS.createDeco(view),
    update({ docChanged, viewportChanged }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.lines = INDENTS.createDeco(view);
    },
  }),
  { decorations: ({ lines }) => lines },
);

function languageOf(path: string): Extension {
  if (/\.ya?ml$/i.test(path)) return yaml();
  if (/\.json$/i.test(path)) return json();
  return /\.(md|markdown)$/i.test(path) ? yamlFrontmatter({ content: markdown({ completeHTMLTags: false }) }) : [];
}

export const lookOf = (path: string): Extension => [EDITOR_THEME, HANGING_INDENT, languageOf(path)];
