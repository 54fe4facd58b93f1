import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { gotoLine, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Line } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
  ViewPlugin,
} from "@codemirror/view";
import { type App, perApp } from "../../app/app";
import { encodingOf } from "../../app/import/encodings";
import { edit } from "../../app/project/editing";
import { currentBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { editableText } from "../../formats";
import type { Diagnostic, ProjectFile } from "../../model";
import { FileLink } from "./file-link";
import { historyMove } from "./history-keys";
import { lookOf } from "./look";
import { textOffers } from "./text-offers";

const fileLinkOf = perApp((app) =>
  ViewPlugin.define((view, { path, bytes }: ProjectFile) => new FileLink(app, view, path, bytes)),
);
const flush = (app: App, view: EditorView): void => view.plugin(fileLinkOf(app))?.flush();

function complete(app: App, path: string, { state, pos }: CompletionContext): CompletionResult | null {
  const found = textOffers(currentBench(app).project, path, state.sliceDoc(0, pos));
  if (!found) return null;
  const options = found.offers.map(({ word, hint }) => ({
    label: word.replace(/:? $/, ""),
    detail: hint,
    apply(view: EditorView, _option: unknown, from: number, to: number): void {
      view.dispatch(insertCompletionText(view.state, word, from, to));
      if (word.endsWith(" ")) startCompletion(view);
    },
  }));
  return { from: found.from, options, filter: false };
}

/** The editor has no history of its own, and leaves Mod+s to the page once the text is in line. */
const sharedKeysOf = perApp(
  (app): Extension =>
    EditorView.domEventHandlers({
      blur: (_event, view) => flush(app, view),
      keydown(event, view) {
        const move = historyMove(app, event);
        const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
        if (move || isSave) flush(app, view);
        if (move) reportFailure(app, move());
        return move !== undefined;
      },
      // The browser's own undo would replay changes that the project's history knows nothing of.
      beforeinput: ({ inputType }) => inputType.startsWith("history"),
    }),
);

export function createEditor(app: App, parent: HTMLElement, file: ProjectFile, isReadOnly: boolean): EditorView {
  const { path, bytes } = file;
  const extensions = [
    fileLinkOf(app).of(file),
    sharedKeysOf(app),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-g", run: gotoLine, preventDefault: true },
      ...searchKeymap,
      ...lintKeymap,
      ...defaultKeymap,
    ]),
    // Nothing is chosen until an arrow or a click says so, so that Enter after a new word stays a line break.
    autocompletion({ override: [(context) => complete(app, path, context)], icons: false, selectOnOpen: false }),
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    highlightSpecialChars(),
    tooltips({ parent: document.body }),
    lookOf(path),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `Text of ${path}`, tabindex: "0" }),
    EditorState.readOnly.of(isReadOnly),
  ];
  return new EditorView({ parent, doc: editableText(bytes, encodingOf(app, path)), extensions });
}

const lineIn = ({ state: { doc } }: EditorView, line: number): Line => doc.line(Math.max(1, Math.min(line, doc.lines)));
const startOfText = ({ from, text }: Line): number => from + text.length - text.trimStart().length;

export function revealLine(view: EditorView, line: number): void {
  const anchor = startOfText(lineIn(view, line));
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
}

export function showDiagnostics(app: App, view: EditorView, diagnostics: readonly Diagnostic[]): void {
  const marks = diagnostics.map(({ severity, line, message, fix, repair }): Mark => {
    const marked = lineIn(view, line);
    const actions = (repair ? [repair] : []).map(({ label, edits }) => ({
      name: label,
      apply(): void {
        flush(app, view);
        reportFailure(app, edit(app, label, edits));
      },
    }));
    return { from: startOfText(marked), to: marked.to, severity, message: [message, fix].join("\n").trim(), actions };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}
