// Takes finished items out of the blocks that the parser still has open, so that their tokens can be collected.
import type { CST, Document, YAMLMap, YAMLSeq } from "yaml";

export interface BatchReader {
  /** About how much text a batch covers. */
  characters: number;
  /**
   * Takes the next items of a block. Batches come in the order of the file. What is left of the block starts at the
   * offset `rest`, whether it comes as another batch or in the document. `section` names a block that is a field of
   * the document's own map.
   */
  read(batch: YAMLMap.Parsed | YAMLSeq.Parsed, rest: number, section: string | undefined): void;
}

type Block = CST.BlockMap | CST.BlockSequence;

const isBlock = (token: CST.Token | undefined): token is Block =>
  token?.type === "block-map" || token?.type === "block-seq";

const has = (tokens: readonly CST.SourceToken[] | undefined, type: string): boolean =>
  tokens?.some((token) => token.type === type) === true;

/**
 * Whether the block inside this open item may be read before the item is. A tag may change its meaning, and any key but
 * a plain one may hold an anchor.
 */
function isPlainHolder(block: Block): boolean {
  const { start, key, sep, value } = block.items.at(-1) ?? {};
  if (value || has(start, "tag")) return false;
  if (block.type === "block-seq") return true;
  const isText = key?.type.endsWith("scalar") === true;
  return isText && has(sep, "map-value-ind") && !has(sep, "tag") && !has(start, "anchor");
}

const isBlank = ({ start, sep, value }: CST.CollectionItem): boolean => !sep && !value && !has(start, "seq-item-ind");

/** The parser adds to a block's last item, and to the one before an item that is only comments and line ends. */
function finishedCount({ items }: Block): number {
  const blank = items.findIndex(isBlank);
  return (blank < 0 ? items.length : blank) - 1;
}

/** Outermost first, so that an anchor is read before its aliases. `compose` gives undefined for a faulty batch. */
export function takeBatches(
  [document, ...open]: readonly CST.Token[],
  compose: (document: CST.Document) => Document.Parsed | undefined,
  reader: BatchReader,
): void {
  if (document?.type !== "document" || has(document.start, "tag")) return;
  for (const block of open) {
    if (!isBlock(block)) return;
    const count = finishedCount(block);
    if (count > 0) {
      const value = { ...block, items: block.items.slice(0, count) } as Block;
      const batch = compose({ ...document, value })?.contents as YAMLMap.Parsed | YAMLSeq.Parsed | undefined;
      if (!batch) return;
      block.items.splice(0, count);
      // A fault in an item is placed at the end of the one before.
      block.offset = batch.range[1];
      const key = block === open[1] && isBlock(open[0]) ? open[0].items.at(-1)?.key : undefined;
      reader.read(batch, block.offset, key?.type === "scalar" ? key.source : undefined);
    }
    if (!isPlainHolder(block) || block.items.length > 1) return;
  }
}
