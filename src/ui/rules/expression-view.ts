// The CodeMirror view of one expression.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  insertCompletionText,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { EditorView, keymap, placeholder, tooltips, ViewPlugin } from "@codemirror/view";
import { EDITOR_THEME } from "../editor/theme";
import { type ExpressionContext, expressionOffers } from "./expression-offers";

export interface ExpressionViewOptions {
  label: string;
  hint: string;
  /** The id of the line that says what is wrong. */
  describedBy: string;
  context(): ExpressionContext;
  onChange(source: string): void;
}

const TOKENS: [RegExp, string][] = [
  [/^\/\/.*/, "comment"],
  [/^(["'])(?:\\.|(?!\1).)*\1?/, "string"],
  [/^\d+(?:\.\d+)?/, "number"],
  [/^(?:true|false|null)\b/, "bool"],
  [/^in\b|^\w+(?=\()/, "strong"],
  [/^\.[a-z_]\w*\b(?!\()/i, "propertyName"],
  [/^\w+/, "variableName"],
];

const celLanguage = (): StreamLanguage<unknown> =>
  StreamLanguage.define({
    token(stream) {
      const found = TOKENS.find(([pattern]) => stream.match(pattern));
      if (!found) stream.next();
      return found?.[1] ?? null;
    },
  });

function complete(context: ExpressionContext, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const before = state.sliceDoc(0, pos);
  const { from, offers } = expressionOffers(before, context);
  if (!explicit && from === pos && !/[."']$/.test(before)) return null;
  const options = offers.map(({ word, hint }) => ({
    label: word,
    detail: hint,
    apply(view: EditorView, _option: unknown, start: number, end: number): void {
      view.dispatch(insertCompletionText(view.state, word, start, end));
      if (word.endsWith('("')) startCompletion(view);
    },
  }));
  return { from, options, filter: false };
}

/** Escape closes the completions and not the dialog, which listens on the document. */
function escapeFromCompletions(view: EditorView): { destroy(): void } {
  const listening = new AbortController();
  const onKey = (event: KeyboardEvent): void => {
    const isOpen = view.contentDOM.hasAttribute("aria-controls");
    if (event.key === "Escape" && isOpen && closeCompletion(view)) event.stopPropagation();
  };
  addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
  return { destroy: () => listening.abort() };
}

export function createExpressionView(parent: HTMLElement, source: string, options: ExpressionViewOptions): EditorView {
  const room = parent.closest("[role=dialog]") ?? document.body;
  const extensions = [
    history(),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Enter", run: () => true, shift: insertNewline },
      ...historyKeymap,
      ...defaultKeymap,
    ]),
    autocompletion({ override: [(asked) => complete(options.context(), asked)], icons: false, interactionDelay: 0 }),
    ViewPlugin.define(escapeFromCompletions),
    tooltips({ tooltipSpace: () => room.getBoundingClientRect() }),
    celLanguage(),
    EDITOR_THEME,
    placeholder(options.hint),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({
      "aria-label": options.label,
      "aria-describedby": options.describedBy,
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && options.onChange(state.doc.toString())),
  ];
  return new EditorView({ parent, doc: source, extensions });
}
