import { Annotation } from "@codemirror/state";
import type { EditorView, PluginValue, ViewUpdate } from "@codemirror/view";
import { bytesOf, writeFiles } from "../../app/editing";
import { describeError, notify, reportFailure } from "../../app/notices";
import { currentBench, useWorkbench } from "../../app/workbench";
import { editableText, encodeLike } from "../../formats";
import { sameBytes } from "../../model";
import { Unwritten } from "./unwritten";

const PAUSE_MS = 400;
const fromElsewhere = Annotation.define<true>();

/** Keeps an editor and a project file in step, both ways. */
export class FileLink implements PluginValue {
  readonly #view: EditorView;
  readonly #path: string;
  readonly #projectId = currentBench().session.projectId;
  readonly #unwritten: Unwritten;
  readonly #listening = new AbortController();
  /** The file as the editor last took it in. */
  #known: Uint8Array;
  /** The write whose outcome is not yet known. */
  #flight: { bytes?: Uint8Array } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(view: EditorView, path: string, bytes: Uint8Array) {
    this.#view = view;
    this.#path = path;
    this.#known = bytes;
    this.#unwritten = new Unwritten(view.state.doc.toString());
    const { signal } = this.#listening;
    signal.addEventListener(
      "abort",
      useWorkbench.subscribe(({ bench }, before) => bench?.files !== before.bench?.files && this.#onFilesChanged()),
    );
    addEventListener("beforeunload", (event) => this.#holdPage(event), { signal });
  }

  update({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      if (!transaction.docChanged || transaction.annotation(fromElsewhere)) continue;
      this.#unwritten.type(transaction.changes);
      this.#awaitPause();
    }
  }

  destroy(): void {
    this.#listening.abort();
    this.flush();
  }

  /** Puts what has been typed in line to be written, ahead of any later edit or undo. */
  flush(): void {
    clearTimeout(this.#timer);
    if (this.#unwritten.seal()) void this.#write();
  }

  #awaitPause(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#view.composing) return this.#awaitPause();
      this.#takeIn();
      this.flush();
    }, PAUSE_MS);
  }

  #holdPage(event: Event): void {
    if (this.#unwritten.isEmpty) return;
    this.flush();
    event.preventDefault();
  }

  #stored(): Uint8Array | null {
    return currentBench().session.projectId === this.#projectId ? bytesOf(this.#path) : null;
  }

  #onFilesChanged(): void {
    this.#land();
    // A change under a half-composed character would end its composition.
    if (this.#view.composing) this.#awaitPause();
    else this.#takeIn();
  }

  /** Writes take turns, so by any later change to the files the last write has either landed or failed. */
  #land(): void {
    if (!this.#flight) return;
    const [{ bytes }, stored] = [this.#flight, this.#stored()];
    const hasLanded = bytes !== undefined && (sameBytes(bytes, stored) || sameBytes(bytes, this.#known));
    if (hasLanded) this.#known = bytes;
    this.#unwritten.settle(hasLanded);
    this.#flight = undefined;
  }

  #takeIn(): void {
    const stored = this.#stored();
    if (stored === null || sameBytes(stored, this.#known)) return;
    this.#known = stored;
    const changes = this.#unwritten.receive(editableText(stored));
    if (!this.#listening.signal.aborted) this.#view.dispatch({ changes, annotations: fromElsewhere.of(true) });
  }

  async #write(): Promise<void> {
    const flight: { bytes?: Uint8Array } = {};
    const writes = (): Record<string, Uint8Array> => {
      this.#land();
      this.#takeIn();
      this.#flight = flight;
      if (currentBench().session.projectId !== this.#projectId) throw new Error("Its project is no longer open.");
      flight.bytes = encodeLike(this.#known, this.#unwritten.nextText());
      return { [this.#path]: flight.bytes };
    };
    try {
      await writeFiles(`typing in ${this.#path}`, writes, `typing ${this.#path}`);
    } catch (error) {
      notify("error", `What you typed in ${this.#path} is not saved. ${describeError(error)}`, {
        label: "Copy the text",
        run: () => reportFailure(navigator.clipboard.writeText(this.#view.state.doc.toString())),
      });
    }
    if (this.#flight === flight) this.#land();
  }
}
