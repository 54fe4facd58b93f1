import { Annotation } from "@codemirror/state";
import type { EditorView, PluginValue, ViewUpdate } from "@codemirror/view";
import type { App } from "../../app/app";
import { convertToUtf8, encodingOf } from "../../app/import/encodings";
import { bytesOf, writeFiles } from "../../app/project/editing";
import { currentBench, useWorkbench } from "../../app/session/workbench";
import { describeError, notify, reportFailure, withdrawNotice } from "../../app/shell/notices";
import { markUnstored } from "../../app/storage/unstored";
import { editableText, encodeLike, LackedCharacter } from "../../formats";
import { sameBytes } from "../../model";
import { Unwritten } from "./unwritten";

/** From the first unstored key to its write. Later keys do not put it off, or steady typing would never be stored. */
const STORE_AFTER_MS = 400;
const fromElsewhere = Annotation.define<true>();

interface Flight {
  hasBegun?: boolean;
  bytes?: Uint8Array;
}

/** Keeps an editor and a project file in step, both ways. */
export class FileLink implements PluginValue {
  readonly #app: App;
  readonly #view: EditorView;
  readonly #path: string;
  readonly #projectId: string;
  readonly #unwritten: Unwritten;
  readonly #listening = new AbortController();
  /** The file as the editor last took it in. */
  #known: Uint8Array;
  /** The write whose outcome is not yet known. */
  #flight: Flight | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writesInLine = 0;
  /** The notice about a character that the file cannot hold, until a write succeeds. */
  #lackNotice: string | undefined;
  /** Whether the last write failed, so that nothing is on its way. */
  #isRefused = false;
  #marked: { kind: "edits" | "refused"; unmark(): void } | undefined;

  constructor(app: App, view: EditorView, path: string, bytes: Uint8Array) {
    this.#app = app;
    this.#view = view;
    this.#path = path;
    this.#projectId = currentBench(app).session.projectId;
    this.#known = bytes;
    this.#unwritten = new Unwritten(view.state.doc.toString());
    const { signal } = this.#listening;
    signal.addEventListener(
      "abort",
      useWorkbench
        .of(app)
        .subscribe(({ bench }, before) => bench?.files !== before.bench?.files && this.#onFilesChanged()),
    );
    addEventListener("beforeunload", (event) => this.#holdPage(event), { signal });
  }

  update({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      if (!transaction.docChanged || transaction.annotation(fromElsewhere)) continue;
      this.#unwritten.type(transaction.changes);
      this.#storeSoon();
    }
    this.#mark();
  }

  destroy(): void {
    this.#listening.abort();
    this.flush();
    this.#mark();
  }

  /** Puts what has been typed in line to be written, ahead of any later edit or undo. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten.seal()) void this.#write();
  }

  #storeSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const wouldEndComposition = this.#view.composing && !sameBytes(this.#stored(), this.#known);
      // In a project so large that a write outlasts the wait, writes must not pile up.
      if (wouldEndComposition || this.#writesInLine > 0) return this.#storeSoon();
      this.#takeIn();
      this.flush();
    }, STORE_AFTER_MS);
  }

  /** Tells the saved mark whether the editor holds anything that the project does not. */
  #mark(): void {
    const kind = this.#isRefused ? "refused" : "edits";
    const wanted = this.#unwritten.isEmpty || this.#listening.signal.aborted ? undefined : kind;
    if (wanted === this.#marked?.kind) return;
    this.#marked?.unmark();
    this.#marked = wanted && { kind: wanted, unmark: markUnstored(this.#app, wanted) };
  }

  #holdPage(event: Event): void {
    if (this.#unwritten.isEmpty) return;
    this.flush();
    event.preventDefault();
  }

  #stored(): Uint8Array | null {
    return currentBench(this.#app).session.projectId === this.#projectId ? bytesOf(this.#app, this.#path) : null;
  }

  #onFilesChanged(): void {
    this.#land();
    // A change under a half-composed character would end its composition.
    if (this.#view.composing) this.#storeSoon();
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
    const changes = this.#unwritten.receive(editableText(stored, encodingOf(this.#app, this.#path)));
    if (!this.#listening.signal.aborted) this.#view.dispatch({ changes, annotations: fromElsewhere.of(true) });
  }

  #reportUnsaved(error: unknown): void {
    const lead = `What you typed in ${this.#path} is not saved`;
    if (error instanceof LackedCharacter) {
      this.#lackNotice = `${lead}: ${error.message}.`;
      const run = (): void =>
        reportFailure(
          this.#app,
          convertToUtf8(this.#app, this.#path).then(() => this.flush()),
        );
      notify(this.#app, "error", this.#lackNotice, { label: "Convert to UTF-8", run });
      return;
    }
    notify(this.#app, "error", `${lead}. ${describeError(error)}`, {
      label: "Copy the text",
      run: () => reportFailure(this.#app, navigator.clipboard.writeText(this.#view.state.doc.toString())),
    });
  }

  async #write(): Promise<void> {
    const flight: Flight = {};
    const writes = (): Record<string, Uint8Array> => {
      flight.hasBegun = true;
      this.#land();
      this.#takeIn();
      this.#flight = flight;
      if (currentBench(this.#app).session.projectId !== this.#projectId)
        throw new Error("Its project is no longer open.");
      flight.bytes = encodeLike(this.#known, this.#unwritten.nextText(), encodingOf(this.#app, this.#path));
      return { [this.#path]: flight.bytes };
    };
    this.#writesInLine++;
    try {
      await writeFiles(this.#app, `typing in ${this.#path}`, writes, `typing ${this.#path}`);
      this.#isRefused = false;
      if (this.#lackNotice) withdrawNotice(this.#app, this.#lackNotice);
    } catch (error) {
      this.#isRefused = true;
      this.#reportUnsaved(error);
    }
    if (this.#flight === flight) this.#land();
    // A write that was refused before its turn has still used up its batch.
    else if (!flight.hasBegun) this.#unwritten.settle(false);
    this.#writesInLine--;
    this.#mark();
  }
}
