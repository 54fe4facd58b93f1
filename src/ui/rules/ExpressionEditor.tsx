import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useId, useLayoutEffect, useRef } from "react";
import { problemIn } from "./drafts";
import type { ExpressionContext } from "./expression-offers";
import { createExpressionView } from "./expression-view";

interface ExpressionEditorProps {
  label: string;
  /** Shown while it is empty. */
  hint: string;
  source: string;
  /** Takes the focus when it appears empty. */
  isFirst?: boolean;
  context: ExpressionContext;
  onChange(source: string): void;
}

function positionOf(source: string, offset: number): string {
  const lines = source.slice(0, offset).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return source.includes("\n") ? `Line ${lines.length}, column ${column}` : `Column ${column}`;
}

/** An expression with highlighting, completion, and its first error marked in place. */
export function ExpressionEditor(props: ExpressionEditorProps): ReactNode {
  const { label, hint, source, context } = props;
  const [id, host, view, latest] = [useId(), useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(props)];
  const problem = source.trim() === "" ? undefined : problemIn(source, context);
  useLayoutEffect(() => {
    latest.current = props;
  });
  useLayoutEffect(() => {
    const created = createExpressionView(host.current as HTMLElement, latest.current.source, {
      label,
      hint,
      describedBy: id,
      context: () => latest.current.context,
      onChange: (typed) => typed !== latest.current.source && latest.current.onChange(typed),
    });
    view.current = created;
    // After the dialog has noted where to give the focus back.
    const timer = setTimeout(() => latest.current.isFirst && latest.current.source === "" && created.focus());
    return () => {
      clearTimeout(timer);
      created.destroy();
    };
  }, [label, hint]);
  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== source)
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: source } });
  }, [source]);
  useEffect(() => {
    const shown = view.current;
    if (shown?.state.doc.toString() !== source) return;
    shown.dispatch(setDiagnostics(shown.state, problem ? [{ ...problem, severity: "error" }] : []));
  }, [source, label, problem?.message]);
  return (
    <div className="expression">
      <div ref={host} className="expression-box" data-invalid={problem !== undefined} />
      <p id={id} className="toned small expression-problem" data-tone="bad" aria-live="polite">
        {problem && `${positionOf(source, problem.from)}: ${problem.message}`}
      </p>
    </div>
  );
}
