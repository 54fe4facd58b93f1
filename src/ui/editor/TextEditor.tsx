import type { EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { bytesOf } from "../../app/project/editing";
import { useApp } from "../../app/use-app";
import type { Diagnostic, Place } from "../../model";
import { createEditor, revealLine, showDiagnostics } from "./editor-view";
import { isAwaitedForTyping } from "./open-to-type";

interface TextEditorProps {
  /** The cursor goes to its line whenever it is a new object. Another file needs another `key`. */
  place: Place;
  diagnostics: readonly Diagnostic[];
  isReadOnly: boolean;
}

export function TextEditor({ place, diagnostics, isReadOnly }: TextEditorProps): ReactNode {
  const app = useApp();
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const path = place.file;
  useEffect(() => {
    const bytes = bytesOf(app, path);
    if (!host.current || !bytes) return;
    const created = createEditor(app, host.current, { path, bytes }, isReadOnly);
    setView(created);
    return () => created.destroy();
  }, [path, isReadOnly]);
  useEffect(() => {
    if (!view) return;
    revealLine(view, place.line);
    if (isAwaitedForTyping(place)) view.focus();
  }, [view, place]);
  useEffect(() => view && showDiagnostics(app, view, diagnostics), [view, diagnostics]);
  return <div ref={host} className="pane" />;
}
