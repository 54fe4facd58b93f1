import { ChangeSet, Text } from "@codemirror/state";
import { diffLines } from "diff";

/** Past this many changed lines, one change from the first difference to the last will do. */
const MOST_CHANGED_LINES = 500;

interface Replacement {
  from: number;
  to: number;
  insert: string;
}

function narrowed(before: string, { from, to, insert }: Replacement): Replacement {
  const most = Math.min(to - from, insert.length);
  let [head, tail] = [0, 0];
  while (head < most && before[from + head] === insert[head]) head++;
  while (head + tail < most && before[to - tail - 1] === insert[insert.length - tail - 1]) tail++;
  return { from: from + head, to: to - tail, insert: insert.slice(head, insert.length - tail) };
}

function changesBetween(before: string, after: string): ChangeSet {
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  const replacements: Replacement[] = parts ? [] : [{ from: 0, to: before.length, insert: after }];
  let position = 0;
  for (const { value, added, removed } of parts ?? []) {
    const end = added ? position : position + value.length;
    if (added || removed) {
      const last = replacements.at(-1)?.to === position ? replacements.pop() : undefined;
      replacements.push({ from: last?.from ?? position, to: end, insert: (last?.insert ?? "") + (added ? value : "") });
    }
    position = end;
  }
  return ChangeSet.of(
    replacements.map((replacement) => narrowed(before, replacement)),
    before.length,
  );
}

/**
 * The typing that lies between a stored file and the editor's text: batches that wait to be written, oldest first,
 * then what has been typed since. A change from elsewhere is merged under all of it, so neither side is lost.
 */
export class Unwritten {
  #stored: Text;
  #batches: ChangeSet[] = [];
  #typing: ChangeSet;

  constructor(stored: string) {
    this.#stored = Text.of(stored.split("\n"));
    this.#typing = ChangeSet.empty(this.#stored.length);
  }

  get isEmpty(): boolean {
    return this.#batches.length === 0 && this.#typing.empty;
  }

  type(changes: ChangeSet): void {
    this.#typing = this.#typing.compose(changes);
  }

  /** Makes a batch of what has been typed, if anything has. Each batch must be settled, in order. */
  seal(): boolean {
    if (this.#typing.empty) return false;
    this.#batches.push(this.#typing);
    this.#typing = ChangeSet.empty(this.#typing.newLength);
    return true;
  }

  /** The file with the oldest batch in it. */
  nextText(): string {
    return (this.#batches[0]?.apply(this.#stored) ?? this.#stored).toString();
  }

  /** A batch that was not written goes out again with the next. */
  settle(wasWritten: boolean): void {
    const batch = this.#batches.shift();
    if (!batch) return;
    if (wasWritten) this.#stored = batch.apply(this.#stored);
    else if (this.#batches[0]) this.#batches[0] = batch.compose(this.#batches[0]);
    else this.#typing = batch.compose(this.#typing);
  }

  /** Takes the file as it was changed elsewhere, and gives the change to make in the editor. */
  receive(text: string): ChangeSet {
    let theirs = changesBetween(this.#stored.toString(), text);
    this.#stored = theirs.apply(this.#stored);
    const rebase = (mine: ChangeSet): ChangeSet => {
      const moved = mine.map(theirs, true);
      theirs = theirs.map(mine);
      return moved;
    };
    this.#batches = this.#batches.map(rebase);
    this.#typing = rebase(this.#typing);
    return theirs;
  }
}
